using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Godot;
using Heirloom;

namespace Tests;

/// <summary>The table in docs/csharp.md that pairs the two languages' names. The suite copies the pages here.</summary>
public partial class NamesTest : Spec
{
    private const BindingFlags All =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    /// <summary>The names in the code spans of each cell, for each row of a section's first table.</summary>
    private static List<string[][]> Table(string page, string heading) => FileAccess.GetFileAsString($"res://docs/{page}.md")
        .Split('\n').SkipWhile(line => line != heading).SkipWhile(line => !line.StartsWith('|'))
        .TakeWhile(line => line.StartsWith('|')).Skip(2)
        .Select(line => line.Split('|')[1..^1].Select(NamesIn).ToArray()).ToList();

    private static string[] NamesIn(string cell) =>
        Regex.Matches(cell, @"`(?:func |signal |\[)?(?:[\w<>]+\.)?(\w+)[^`]*`").Select(it => it.Groups[1].Value).ToArray();

    private static List<string[][]> Pairs() => Table("csharp", "## Names in both languages");

    private static IEnumerable<string> MembersOf(string type) => ClassDB.ClassGetMethodList(type, true)
        .Concat(ClassDB.ClassGetPropertyList(type, true)).Concat(ClassDB.ClassGetSignalList(type, true))
        .Select(member => member["name"].AsString()).Concat(ClassDB.ClassGetIntegerConstantList(type, true))
        .Where(name => !Regex.IsMatch(name, "^[gs]et_") || !ClassDB.ClassGetPropertyList(type, true).Any(it => $"{it["name"]}" == name[4..]));

    private static string[] GDScriptNames() => new[] { "Heirloom", "HeirloomModule", "HeirloomModuleHost" }.SelectMany(MembersOf)
        .Concat(new[] { ("reference", "### Options"), ("reference", "### Callbacks"), ("modules", "## What a module declares") }
            .SelectMany(section => Table(section.Item1, section.Item2).SelectMany(row => row[0])))
        .Distinct().ToArray();

    private static bool IsForUsers(MemberInfo member) => member switch
    {
        MethodInfo method => !method.IsSpecialName && (method.IsPublic || method.IsFamily) && method.GetBaseDefinition() == method,
        PropertyInfo property => property.GetMethod.IsPublic || property.GetMethod.IsFamily,
        FieldInfo field => field.IsLiteral && field.IsPublic,
        _ => member is EventInfo,
    };

    private static string[] CSharpNames()
    {
        Type[] types = Array.FindAll(typeof(IDependent).Assembly.GetTypes(), type => type is { Namespace: "Heirloom", IsPublic: true });
        return types.SelectMany(type => type.GetMembers(All)).Where(IsForUsers).Select(member => member.Name)
            .Concat(types.Where(type => type.IsSealed && type.IsAssignableTo(typeof(Attribute))).Select(type => type.Name[..^"Attribute".Length]))
            .Distinct().ToArray();
    }

    public void Every_GDScript_name_has_a_partner()
    {
        True(GDScriptNames().Length > 50);
        Sequence(GDScriptNames().Except(Pairs().Where(row => row[1].Length > 0).SelectMany(row => row[0])));
    }

    public void Every_CSharp_name_is_in_the_table() => Sequence(CSharpNames().Except(Pairs().SelectMany(row => row[1])));

    public void Every_name_in_the_table_exists()
    {
        Sequence(Pairs().SelectMany(row => row[0]).Except(GDScriptNames()));
        Sequence(Pairs().SelectMany(row => row[1]).Except(CSharpNames()));
    }
}
