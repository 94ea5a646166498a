#nullable enable
namespace Heirloom.Interop;

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Godot;

/// <summary>The keys that stand for C# types in the resolver.</summary>
internal static class Keys
{
    /// <summary>Godot's name for a class that it knows by name; else the C# name, with its namespace.</summary>
    public static string Of(Type type)
    {
        if (IsNative(type))
        {
            return type.GetCustomAttribute<GodotClassNameAttribute>(inherit: false)?.Name ?? type.Name;
        }
        if (type.IsDefined(typeof(GlobalClassAttribute), inherit: false))
        {
            return type.Name;
        }
        string name = NameOf(type);
        return Native.Call(Native.CSharp, "is_class_name", name).AsBool() ? $"global::{name}" : name;
    }

    /// <summary>The type's full name, as C# writes it.</summary>
    public static string NameOf(Type type)
    {
        if (type.IsArray)
        {
            return $"{NameOf(type.GetElementType()!)}[{new string(',', type.GetArrayRank() - 1)}]";
        }
        Type definition = type.IsGenericType ? type.GetGenericTypeDefinition() : type;
        string[] nesting = (definition.FullName ?? type.Name).Split('+');
        string name = string.Join('.', nesting.Select(part => part.Split('`')[0]));
        return type.IsGenericType ? $"{name}<{string.Join(", ", type.GenericTypeArguments.Select(NameOf))}>" : name;
    }

    public static bool IsNative(Type type) =>
        type.IsAssignableTo(typeof(GodotObject)) && type.Assembly.GetName().Name is "GodotSharp" or "GodotSharpEditor";

    /// <summary>Whether nearly everything is of this type, so that it identifies nothing.</summary>
    public static bool IsVague(Type type) =>
        type == typeof(object) || type == typeof(Variant) || type == typeof(GodotObject) || type == typeof(RefCounted)
        || type == typeof(Resource) || type == typeof(Node);

    public static bool MayBeNode(Type type) =>
        type.IsInterface || type.IsAssignableTo(typeof(Node)) || type.IsAssignableFrom(typeof(Node));

    /// <summary>The type and its bases, up to the first of the engine's or the last of the user's.</summary>
    public static IEnumerable<Type> Ancestry(Type type)
    {
        for (Type? next = type; next is not null && next != typeof(object); next = next.BaseType)
        {
            yield return next;
            if (IsNative(next) || next.IsValueType || next.IsArray || next.IsAssignableTo(typeof(Delegate)))
            {
                yield break;
            }
        }
    }
}
