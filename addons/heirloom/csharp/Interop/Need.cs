#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Godot;

namespace Heirloom.Interop;

/// <summary>A marked property.</summary>
internal sealed class Need
{
    private readonly PropertyInfo _property;

    public Need(string name, PropertyInfo property, MarkerAttribute marker)
    {
        (Name, _property, Marker) = (name, property, marker);
        Element = IsComponent ? ElementOf(property.PropertyType) : null;
        Declared = ManagedType.Of(property.PropertyType);
        Wanted = Element is null ? Declared : ManagedType.Of(Element);
        IsSet = IsComponent || property.GetMethod?.IsDefined(typeof(CompilerGeneratedAttribute)) != false;
    }

    /// <summary>No other need of the class has it.</summary>
    public string Name { get; }

    public MarkerAttribute Marker { get; }

    public Type PropertyType => _property.PropertyType;

    public ManagedType Declared { get; }

    /// <summary>The declared type, or for a list of components its element.</summary>
    public ManagedType Wanted { get; }

    /// <summary>Not null if the property takes every matching component.</summary>
    public Type? Element { get; }

    /// <summary>Whether the property is given its value, rather than asking <c>DependOn</c>.</summary>
    public bool IsSet { get; }

    public bool IsComponent => Marker is not DependencyAttribute;

    public string Key => Marker.Key ?? Wanted.Key;

    private string MarkerName => Marker.GetType().Name[..^nameof(Attribute).Length];

    public object? GetValue(object owner) => _property.GetMethod?.Invoke(owner, Blueprint.Unwrapped, null, null, null);

    public void SetValue(object owner, object? value) =>
        _property.SetValue(owner, value, Blueprint.Unwrapped, null, null, null);

    /// <summary>Why the marker can't be used, if it can't.</summary>
    public string? Flaw()
    {
        if ((_property.GetMethod ?? _property.SetMethod)!.IsStatic || _property.GetIndexParameters().Length > 0)
        {
            return "is static or an indexer, but each node has its own answer. Make it a plain property.";
        }
        if (_property.GetCustomAttributes<MarkerAttribute>().Count() > 1)
        {
            return "has several markers. Keep one.";
        }
        if (_property.IsDefined(typeof(ExportAttribute)))
        {
            return "is exported, so its injected value would be saved into scenes. Remove `[Export]`.";
        }
        if (IsSet && _property.SetMethod is null)
        {
            string other = IsComponent ? "" : $", or write `=> this.DependOn<{Wanted.Name}>()`";
            return $"can't be set. Give it a setter, which may be private{other}.";
        }
        if (Marker.Key is "")
        {
            return "has an empty `Key`. Name a class or a value, or leave it out.";
        }
        if (Marker.View && (Marker.Key is null || !Wanted.Type.IsAssignableFrom(typeof(RefCounted))))
        {
            return "asks for a view, which is never of its target's class. Type it `GodotObject`, and name the "
                + $"target: `[{MarkerName}(Key = \"{Key}\", View = true)]`.";
        }
        if (Marker.Key is null && Wanted.IsVague)
        {
            return $"is a plain `{Wanted.Type.Name}`, which identifies nothing. Use a more exact type, or name a class "
                + $"or a value: `[{MarkerName}(Key = \"…\")]`.";
        }
        bool mayBeNode = Wanted.Type.IsInterface || Wanted.Type.IsAssignableTo(typeof(Node))
            || Wanted.Type.IsAssignableFrom(typeof(Node));
        return IsComponent && !mayBeNode && !Marker.View
            ? $"is of type `{Wanted.Name}`, which no node is. Use a node class, an interface, or an array of either."
            : null;
    }

    public Godot.Collections.Dictionary Describe()
    {
        var entry = new Godot.Collections.Dictionary
        {
            ["name"] = Name,
            ["key"] = Key,
            ["relation"] = MarkerName,
            ["optional"] = Marker.Optional,
            ["view"] = Marker.View,
            ["all"] = Element is not null,
        };
        if (Wanted.Type.IsAssignableTo(typeof(GodotObject)))
        {
            entry["class"] = Wanted.Key;
        }
        else if (Wanted.IsBuiltin)
        {
            entry["sample"] = Wanted.Sample();
        }
        return entry;
    }

    private static Type? ElementOf(Type type)
    {
        if (type.IsSZArray)
        {
            return type.GetElementType();
        }
        if (type.GenericTypeArguments is not [Type element])
        {
            return null;
        }
        Type definition = type.GetGenericTypeDefinition();
        bool isList = definition == typeof(List<>) || definition == typeof(Godot.Collections.Array<>);
        return isList || type.IsAssignableFrom(element.MakeArrayType()) ? element : null;
    }
}
