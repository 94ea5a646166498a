#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Godot;

namespace Heirloom.Interop;

/// <summary>What a class needs and provides. It is read once, from the type alone.</summary>
internal sealed class Blueprint
{
    /// <summary>Lets a user's exception through as itself.</summary>
    public const BindingFlags Unwrapped = BindingFlags.DoNotWrapExceptions;

    private const BindingFlags Own =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private static readonly ConcurrentDictionary<Type, Blueprint> _known = new();

    private readonly Type _type;
    private readonly List<string> _badNeeds = new();
    private readonly List<string> _badSupplies = new();

    private Blueprint(Type type)
    {
        _type = type;
        Needs = ReadNeeds().ToArray();
        Calls = Array.ConvertAll(Needs, need => (need.IsComponent ? null : need.PropertyType, need.Marker.Key));
        Supplies = ReadSupplies().ToArray();
        Loaded = FindCallback(nameof(IDependent.Loaded));
        Unloaded = FindCallback(nameof(IDependent.Unloaded));
    }

    public Need[] Needs { get; }

    /// <summary>For each need, the type and key that <c>DependOn</c> asks for it by. A component has no type.</summary>
    public (Type? Type, string? Key)[] Calls { get; }

    /// <summary>Each <see cref="IProvider{T}"/>, with the name that messages call it by.</summary>
    public (string Name, ManagedType Type)[] Supplies { get; }

    public MethodInfo? Loaded { get; }

    public MethodInfo? Unloaded { get; }

    /// <summary>The class and its bases that are not the engine's.</summary>
    private IEnumerable<Type> Classes => Keys.Ancestry(_type).Where(type => !Keys.IsNative(type));

    public static Blueprint Of(Type type) => _known.GetOrAdd(type, static type => new Blueprint(type));

    public Godot.Collections.Dictionary Describe() => new()
    {
        ["needs"] = new Godot.Collections.Array(Needs.Select(need => Variant.From(need.Describe()))),
        ["supplies"] = new Godot.Collections.Array(Supplies.Select(supply => Variant.From(
            new Godot.Collections.Dictionary { ["name"] = supply.Name, ["keys"] = supply.Type.Answers }))),
        ["always_loads"] = _type.IsAssignableTo(typeof(IDependent)),
        ["bad_needs"] = _badNeeds.ToArray(),
        ["bad_supplies"] = _badSupplies.ToArray(),
    };

    private IEnumerable<Need> ReadNeeds()
    {
        var names = new HashSet<string>();
        var overridden = new HashSet<RuntimeMethodHandle>();
        foreach (PropertyInfo property in Classes.SelectMany(type => type.GetProperties(Own | BindingFlags.Static)))
        {
            MarkerAttribute? marker = property.GetCustomAttributes<MarkerAttribute>().FirstOrDefault();
            marker ??= IsImpliedSibling(property) ? new SiblingAttribute() : null;
            MethodInfo first = (property.GetMethod ?? property.SetMethod)!.GetBaseDefinition();
            if (marker is null || !overridden.Add(first.MethodHandle))
            {
                continue;
            }
            string name = names.Add(property.Name) ? property.Name : $"{property.DeclaringType!.Name}.{property.Name}";
            var need = new Need(name, property, marker);
            if (need.Flaw() is string flaw)
            {
                _badNeeds.Add($"in {Keys.NameOf(property.DeclaringType!)}, `{property.Name}` {flaw}");
                continue;
            }
            yield return need;
        }
    }

    private bool IsImpliedSibling(PropertyInfo property) =>
        _type.IsAssignableTo(typeof(IComponent))
        && property.PropertyType.IsAssignableTo(typeof(IComponent))
        && property.PropertyType != typeof(IComponent)
        && property.SetMethod is { IsPublic: true, IsStatic: false }
        && property.GetIndexParameters().Length == 0
        && !property.IsDefined(typeof(ExportAttribute));

    private IEnumerable<(string, ManagedType)> ReadSupplies()
    {
        IEnumerable<ManagedType> provided = _type.GetInterfaces()
            .Where(face => face.IsGenericType && face.GetGenericTypeDefinition() == typeof(IProvider<>))
            .Select(face => ManagedType.Of(face.GenericTypeArguments[0]));
        foreach (ManagedType type in provided)
        {
            string name = $"IProvider<{type.Name}>";
            if (type.IsVague)
            {
                _badSupplies.Add($"in {Keys.NameOf(_type)}, `{name}` identifies nothing. Provide a more exact type, or "
                    + "name the value with `this.Provide(value, key)`.");
                continue;
            }
            yield return (name, type);
        }
    }

    /// <summary>
    /// The method that implements it for <see cref="IDependent"/>, else one of that name. C# doesn't count a subclass's
    /// <c>Unloaded()</c> as an implementation unless it repeats the interface.
    /// </summary>
    private MethodInfo? FindCallback(string name)
    {
        MethodInfo? Declared(string declared) => Classes
            .Select(type => type.GetMethod(declared, Own, Type.EmptyTypes))
            .FirstOrDefault(method => method is not null);

        bool isImplemented = _type.IsAssignableTo(typeof(IDependent))
            && (name == nameof(IDependent.Loaded) || Declared($"{typeof(IDependent).FullName}.{name}") is not null);
        return isImplemented ? typeof(IDependent).GetMethod(name) : Declared(name);
    }
}
