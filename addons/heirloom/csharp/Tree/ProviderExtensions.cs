#nullable enable
namespace Heirloom;

using System;
using Godot;
using Heirloom.Interop;

/// <summary>What an <see cref="IProvider{T}"/> calls.</summary>
public static class ProviderExtensions
{
    /// <summary>
    /// Publishes the node's values, so that the nodes that wait for them load. Call it in <c>_Ready</c>, in
    /// <c>Loaded</c> or later, and again whenever <c>Get()</c> would give another value.
    /// </summary>
    /// <param name="provider">The node.</param>
    /// <exception cref="InvalidOperationException">The provider is not a node.</exception>
    public static void Provided(this IProviderNode provider)
    {
        Node node = provider as Node ?? throw new InvalidOperationException(
            $"`{provider.GetType().Name}` is not a node, so nothing is below it. Provide its values from a node.");
        UserCode.RethrowingOutsideTree(node, () =>
        {
            Native.Call(Native.Heirloom, "provided", node);
            return null;
        });
    }
}
