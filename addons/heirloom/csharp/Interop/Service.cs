#nullable enable
namespace Heirloom.Interop;

using System;
using System.Diagnostics.CodeAnalysis;

#pragma warning disable CA1031 // Whatever a user's code throws is reported.

/// <summary>
/// Stands in the resolver for a type that a container knows. Each property that it answers asks the container itself,
/// so the container decides when an instance is made and who shares it.
/// </summary>
/// <param name="container">Who knows the type.</param>
/// <param name="type">The type.</param>
/// <param name="first">An instance that had to be made to learn that, which the first asker gets.</param>
internal sealed class Service(IServiceProvider container, ManagedType type, object? first)
{
    /// <summary>The instance, if the answer stands for one; else the answer.</summary>
    public static object? Resolve(object? answer) => answer is Service service ? service.Get() : answer;

    public bool TryGet(out object? instance, [NotNullWhen(false)] out string? refusal)
    {
        try
        {
            instance = Get();
            refusal = instance is null ? "its container gave null. Have it give a value, or not know the type." : null;
        }
        catch (Exception exception)
        {
            (instance, refusal) = (null, $"its container threw {exception}");
        }
        return refusal is null;
    }

    private object? Get()
    {
        (object? made, first) = (first, null);
        return made ?? container.GetService(type.Type);
    }
}
