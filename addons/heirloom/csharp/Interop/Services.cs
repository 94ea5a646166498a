#nullable enable
namespace Heirloom.Interop;

using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Godot;

/// <summary>
/// A container that a node offers. A container can't list its types, so it is asked about each type that anything in
/// the game has wanted, and the node lends those that it knows. To the resolver they are values like any other.
/// </summary>
internal sealed class Services
{
    private const string Inspector =
        "Microsoft.Extensions.DependencyInjection.IServiceProviderIsService, Microsoft.Extensions.DependencyInjection.Abstractions";

    private static readonly ConditionalWeakTable<Wiring, Services> _offered = new();
    private static readonly List<ManagedType> _wanted = new();
    private static readonly HashSet<ManagedType> _isWanted = new();

    private readonly Wiring _node;
    private readonly IServiceProvider _container;
    private readonly Func<Type, bool>? _knows;
    private readonly List<(ManagedType Type, object Value)> _known = new();
    private int _asked;

    private Services(Wiring node, IServiceProvider container)
    {
        (_node, _container) = (node, container);
        // By name, since the addon needs no package. Without it, only making a service shows that it is known.
        // A trimmer understands these two calls, and keeps the method.
        if (Type.GetType(Inspector)?.GetMethod("IsService") is { } isService && container.GetService(isService.DeclaringType!) is { } target)
        {
            _knows = isService.CreateDelegate<Func<Type, bool>>(target);
        }
    }

    /// <summary>Has the node offer this container, or none, in place of any other.</summary>
    public static void Offer(Node node, IServiceProvider? container)
    {
        Wiring wiring = Wiring.Of(node);
        if (_offered.TryGetValue(wiring, out Services? old) ? old._container == container : container is null)
        {
            return;
        }
        if (container is null)
        {
            _offered.Remove(wiring);
            Lend(wiring, []);
            return;
        }
        var services = new Services(wiring, container);
        using Variant keys = Native.Call(Native.CSharp, "wanted_keys");
        Want(keys.AsStringArray());
        _offered.AddOrUpdate(wiring, services);
        services.AskAboutNewTypes();
        services.Lend();
    }

    public static void Want(IEnumerable<string> keys)
    {
        int before = _wanted.Count;
        _wanted.AddRange(keys.Select(ManagedType.WithKey).OfType<ManagedType>().Where(it => !it.IsVague && _isWanted.Add(it)));
        foreach ((Wiring node, Services services) in _wanted.Count == before ? [] : _offered.ToArray())
        {
            if (GodotObject.IsInstanceValid((GodotObject)node.Owner) && services.AskAboutNewTypes())
            {
                services.Lend();
            }
        }
    }

    private static void Lend(Wiring node, List<(ManagedType Type, object Value)> known)
    {
        string[] keys = known.ConvertAll(it => it.Type.Key).ToArray();
        Variant values = Native.ArrayOf(known.Select(it => node.Encode($"service {it.Type.Key}", it.Type, it.Value)));
        Native.Call(Native.CSharp, "lend_services", node.Id, keys, values);
    }

    /// <summary>The container's own code may have had the node offer another.</summary>
    private void Lend()
    {
        if (_offered.TryGetValue(_node, out Services? current) && current == this)
        {
            Lend(_node, _known);
        }
    }

    /// <summary>Whether it knows any of them.</summary>
    private bool AskAboutNewTypes()
    {
        int before = _known.Count;
        while (_asked < _wanted.Count)
        {
            ManagedType type = _wanted[_asked++];
            if (UserCode.Run(_node, $"asked for `{type.Name}`, its container", Ask, type) is { } value)
            {
                _known.Add((type, value));
            }
        }
        return _known.Count > before;
    }

    private object? Ask(ManagedType type)
    {
        if (_knows?.Invoke(type.Type) == false)
        {
            return null;
        }
        // The resolver checks a value of the engine's itself, and may hand it to GDScript, so it needs the real one.
        bool isManaged = !type.IsBuiltin && !type.Type.IsAssignableTo(typeof(GodotObject));
        // Containers claim every `IEnumerable<T>`, and give an empty one where they have no `T`.
        bool isSequence = type.Type.IsGenericType && type.Type.GetGenericTypeDefinition() == typeof(IEnumerable<>);
        if (isManaged && _knows is not null && (!isSequence || _knows(type.Type.GenericTypeArguments[0])))
        {
            return new Service(_container, type, null);
        }
        object? instance = _container.GetService(type.Type);
        if (isSequence && instance is IEnumerable items && !items.Cast<object?>().Any())
        {
            return null;
        }
        return isManaged && instance is not null ? new Service(_container, type, instance) : instance;
    }
}
