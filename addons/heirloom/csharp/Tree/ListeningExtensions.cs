#nullable enable
namespace Heirloom;

using System;
using Godot;
using Heirloom.Interop;

/// <summary>
/// Subscriptions that last until a node unloads or leaves the tree. Make them in <c>Loaded()</c>, which is then called
/// at each loading, as if the class had an <c>Unloaded()</c>.
/// </summary>
public static class ListeningExtensions
{
    /// <summary>Connects a Godot signal, such as <c>Timer.SignalName.Timeout</c>.</summary>
    public static void Listen(this Node node, GodotObject source, StringName signal, Callable callable)
    {
        ArgumentNullException.ThrowIfNull(source);
        Wiring.Of(node).LoadAgain();
        Native.Call(Native.Heirloom, "listen", node, new Signal(source, signal), callable);
    }

    /// <summary>For a C# event: <c>Listen(() => score.Changed += Show, () => score.Changed -= Show)</c>.</summary>
    /// <param name="node">The listener.</param>
    /// <param name="subscribe">Called now.</param>
    /// <param name="unsubscribe">Called once, before <c>Unloaded()</c> and while the dependencies are as they were.</param>
    public static void Listen(this Node node, Action subscribe, Action unsubscribe)
    {
        ArgumentNullException.ThrowIfNull(subscribe);
        ArgumentNullException.ThrowIfNull(unsubscribe);
        Wiring wiring = Wiring.Of(node);
        subscribe();
        wiring.LoadAgain();
        Native.Call(Native.CSharp, "until_unloaded", node, Callable.From(() => wiring.Unsubscribe(unsubscribe)));
    }

    /// <summary>Disposes of a subscription, such as an observable's, when the node unloads.</summary>
    public static void Listen(this Node node, IDisposable subscription)
    {
        ArgumentNullException.ThrowIfNull(subscription);
        node.Listen(static () => { }, subscription.Dispose);
    }
}
