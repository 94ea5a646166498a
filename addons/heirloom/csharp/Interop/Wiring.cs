#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Godot;

namespace Heirloom.Interop;

/// <summary>One object's managed state. Nothing but that object keeps it alive.</summary>
internal sealed class Wiring
{
    private const int RecentCount = 1 << 15;

    private static readonly ConditionalWeakTable<object, Wiring> _all = new();

    // `DependOn` is read every frame, and this is quicker than the table. Each place has a weak handle of its own, at
    // which the objects with its hash take turns.
    private static readonly GCHandle[] _recent = new GCHandle[RecentCount];

    private readonly GodotObject _owner;
    private Delegate?[]? _getters;
    private Dictionary<string, (ManagedType Type, Func<object> Make)>? _defaults;
    private Dictionary<string, WeakReference<Managed.Value>>? _wrapped;
    private bool _isLoadedDue = true;

    private Wiring(GodotObject owner)
    {
        _owner = owner;
        Blueprint = Blueprint.Of(owner.GetType());
        Bindings = Array.ConvertAll(Blueprint.Needs, need => need.Declared.NewBinding(need, owner));
    }

    public Blueprint Blueprint { get; }

    /// <summary>One for each of the blueprint's needs.</summary>
    public Binding[] Bindings { get; }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Wiring Of(object owner) =>
        _recent[Place(owner)] is { IsAllocated: true, Target: Wiring wiring } && wiring._owner == owner
            ? wiring
            : LookUp(owner);

    /// <summary>The dependency of this type and key.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Binding<T> Find<T>(string? key)
    {
        (Type? Type, string? Key)[] calls = Blueprint.Calls;
        for (int index = 0; index < calls.Length; index++)
        {
            if (ReferenceEquals(calls[index].Type, typeof(T)) && calls[index].Key == key)
            {
                return (Binding<T>)Bindings[index];
            }
        }
        throw Undeclared(typeof(T), key);
    }

    /// <summary>For <c>Depend()</c>. Returns the keys that have a default.</summary>
    public string[] Renew(Dictionary<Type, Func<object>>? defaults)
    {
        _isLoadedDue = true;
        _defaults = defaults is null ? null : new();
        foreach ((Type type, Func<object> make) in defaults ?? Enumerable.Empty<KeyValuePair<Type, Func<object>>>())
        {
            ManagedType managed = ManagedType.Of(type);
            IEnumerable<Need> needs = Blueprint.Needs.Where(need => need.Declared.Type == managed.Type);
            foreach (string key in needs.Select(need => need.Key).DefaultIfEmpty(managed.Key))
            {
                _defaults![key] = (managed, make ?? throw new ArgumentException(
                    $"The default for `{managed.Name}` is null. Give a function, or mark the property `Optional`."));
            }
        }
        return _defaults?.Keys.ToArray() ?? Array.Empty<string>();
    }

    public Variant MakeDefault(string key) => _defaults?.GetValueOrDefault(key) is ({ } type, { } make)
        ? Encode($"default {key}", type, UserCode.Run(_owner, $"the default for `{key}`", make))
        : default;

    /// <summary>The <c>Get</c> of the supply with this name, which all its dependents share.</summary>
    public Delegate? GetterOf(string name)
    {
        int index = Array.FindIndex(Blueprint.Supplies, supply => supply.Name == name);
        _getters ??= new Delegate?[Blueprint.Supplies.Length];
        return index < 0 ? null : _getters[index] ??= Blueprint.Supplies[index].Type.GetterOf(_owner);
    }

    public Variant ReadSupply(int index)
    {
        (string name, ManagedType type) = Blueprint.Supplies[index];
        return Encode(name, type, UserCode.Run(_owner, $"`{name}.Get()`", () => type.Get(_owner)));
    }

    /// <summary>
    /// A value for the resolver, which tells a change by identity. So a managed value that is given again in the same
    /// <paramref name="role"/> gets the same wrapper.
    /// </summary>
    public Variant Encode(string role, ManagedType type, object? value)
    {
        if (value is null)
        {
            return default;
        }
        if (type.TryEncode(value) is Variant variant)
        {
            return variant;
        }
        _wrapped ??= new();
        if (_wrapped.GetValueOrDefault(role) is { } last && last.TryGetTarget(out Managed.Value? wrapper)
            && (value is ValueType ? value.Equals(wrapper.Content) : value == wrapper.Content))
        {
            return wrapper;
        }
        wrapper = new Managed.Value { Content = value };
        _wrapped[role] = new WeakReference<Managed.Value>(wrapper);
        return wrapper;
    }

    public void Load()
    {
        Array.ForEach(Bindings, binding => binding.Settle());
        if (_isLoadedDue || Blueprint.Unloaded is not null)
        {
            _isLoadedDue = false;
            Call(Blueprint.Loaded);
        }
    }

    public void Unload()
    {
        Array.ForEach(Bindings, binding => binding.Freeze());
        Call(Blueprint.Unloaded);
    }

    private void Call(MethodInfo? callback)
    {
        if (callback is not null)
        {
            UserCode.Run(_owner, $"`{callback.Name}()`", () =>
                callback.Invoke(_owner, Blueprint.Unwrapped, null, null, null));
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int Place(object owner) => RuntimeHelpers.GetHashCode(owner) & (RecentCount - 1);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Wiring LookUp(object owner)
    {
        Wiring wiring = _all.GetValue(
            owner, static owner => new Wiring(owner as GodotObject ?? Fault.RequireNode(owner)));
        ref GCHandle recent = ref _recent[Place(owner)];
        if (recent.IsAllocated)
        {
            recent.Target = wiring;
        }
        else
        {
            recent = GCHandle.Alloc(wiring, GCHandleType.Weak);
        }
        return wiring;
    }

    private ProviderNotFoundException Undeclared(Type type, string? key)
    {
        string name = Keys.NameOf(type);
        (string marker, string argument) = key is null ? ("", "") : ($"(Key = \"{key}\")", $"\"{key}\"");
        return new ProviderNotFoundException(
            $"`{Keys.NameOf(_owner.GetType())}` calls `DependOn<{name}>({argument})`, but has no valid property of "
            + $"that type marked `[Dependency{marker}]`. Declare one: the call's type and key must be the property's.");
    }
}
