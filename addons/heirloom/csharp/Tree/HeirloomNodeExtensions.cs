#nullable enable
using System;
using Godot;
using Heirloom.Interop;

namespace Heirloom;

/// <summary>GDScript's <c>Heirloom</c> calls, for any node. In each, a <c>key</c> replaces the type.</summary>
public static class HeirloomNodeExtensions
{
    /// <summary>For tests: the node and all below it get this value, whatever is provided.</summary>
    public static void FakeDependency<T>(this Node node, T value, string? key = null) => Give("fake", node, value, key);

    /// <summary>Provides a value to the nodes below, or replaces the one that had its key.</summary>
    public static void Provide<T>(this Node node, T value, string? key = null) => Give("provide", node, value, key);

    /// <summary>Promises a later <see cref="Provide"/>. Dependents wait, and look no farther.</summary>
    public static void Reserve<T>(this Node node) => node.Reserve(ManagedType.Of<T>().RequireKey());

    /// <inheritdoc cref="Reserve{T}(Node)"/>
    public static void Reserve(this Node node, string key) => Native.Call(Native.Heirloom, "reserve", node, key);

    /// <summary>Ends a value or a reservation. Its dependents resolve afresh.</summary>
    public static void Withdraw<T>(this Node node) => node.Withdraw(ManagedType.Of<T>().RequireKey());

    /// <inheritdoc cref="Withdraw{T}(Node)"/>
    public static void Withdraw(this Node node, string key) => Native.Call(Native.Heirloom, "withdraw", node, key);

    /// <summary>Below the node, the value is given only as a read-only view.</summary>
    public static void Restrict<T>(this Node node) => node.Restrict(ManagedType.Of<T>().RequireKey());

    /// <inheritdoc cref="Restrict{T}(Node)"/>
    public static void Restrict(this Node node, string key) => Native.Call(Native.Heirloom, "restrict", node, key);

    /// <summary>What the node would be given right now; null if that is nothing, or only reserved.</summary>
    /// <exception cref="InvalidCastException">The answer is of another type.</exception>
    public static T? FindDependency<T>(this Node node, string? key = null)
    {
        ManagedType<T> type = ManagedType.Of<T>();
        key ??= type.RequireKey();
        using Variant found = Native.Call(Native.Heirloom, "find", node, key);
        if (found.VariantType == Variant.Type.Nil)
        {
            return default;
        }
        return type.TryDecode(found, out T value)
            ? value
            : throw new InvalidCastException($"`{key}` is {Managed.Describe(found)}, which is no `{type.Name}`.");
    }

    /// <summary>Whether the node has its dependencies. One with none is loaded once it has entered the tree.</summary>
    public static bool IsLoaded(this Node node) => Native.Call(Native.Heirloom, "is_loaded", node).AsBool();

    /// <summary>
    /// The node's <c>loaded</c> signal, to connect or await. A C# dependent gets the signal as it enters the tree, or
    /// from this call.
    /// </summary>
    public static Signal LoadedSignal(this Node node)
    {
        if (node is IDependent && !node.HasSignal("loaded"))
        {
            node.AddUserSignal("loaded");
        }
        return new Signal(node, "loaded");
    }

    /// <summary>Each dependency of the node, its state, and who answers it or what it waits for.</summary>
    public static string ExplainDependencies(this Node node) =>
        Native.Call(Native.Heirloom, "explain", node).AsString();

    private static void Give<T>(string call, Node node, T value, string? key)
    {
        ArgumentNullException.ThrowIfNull(value);
        if (key is "")
        {
            throw new ArgumentException("The key is empty. A key is a class or a name.", nameof(key));
        }
        ManagedType type = ManagedType.Of<T>();
        string[] keys = key is null && !type.IsVague ? type.Answers : new[] { key ?? type.RequireKey() };
        Variant encoded = Wiring.Of(node).Encode($"{call} {keys[0]}", type, value);
        UserCode.RethrowingOutsideTree(node, () =>
        {
            Native.Call(Native.CSharp, call, node, encoded, keys);
            return null;
        });
    }
}
