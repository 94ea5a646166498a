#nullable enable
namespace Heirloom.Interop;

using System;
using System.Linq;
using Godot;

/// <summary>Ends the services that C# modules have built. The host says when.</summary>
internal static class Disposal
{
    /// <summary>A built service for the host, marked if the host is to have it disposed of.</summary>
    public static Variant Encode(ManagedType type, object? service, bool isOwned)
    {
        Variant encoded = type.Encode(service);
        if (isOwned && encoded.VariantType == Variant.Type.Object && IsDue(service))
        {
            encoded.AsGodotObject()?.SetMeta("heirloom_disposable", true);
        }
        return encoded;
    }

    public static Variant Start(long id) => Operation.Start(async _ =>
    {
        object? service = Managed.Unwrap(Native.Find(id));
        if (service is IAsyncDisposable awaited)
        {
            await awaited.DisposeAsync().ConfigureAwait(true);
        }
        else if (service is not GodotObject or RefCounted)
        {
            (service as IDisposable)?.Dispose();
        }
        if (service is GodotObject made and not (Node or RefCounted) && GodotObject.IsInstanceValid(made))
        {
            made.Free();
        }
    });

    /// <summary>
    /// Every Godot object is disposable, but disposing of one cuts it off from all who hold it. So that is done only to a
    /// class that has something of its own to end. The host frees nodes itself.
    /// </summary>
    private static bool IsDue(object? service) => service switch
    {
        IAsyncDisposable => true,
        Node => false,
        RefCounted => Blueprint.Of(service.GetType()).Classes
            .Any(type => type.GetMethod(nameof(IDisposable.Dispose), Blueprint.Own, [typeof(bool)]) is not null),
        GodotObject => !Keys.IsNative(service.GetType()),
        _ => service is IDisposable,
    };
}
