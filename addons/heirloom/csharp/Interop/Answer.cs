#nullable enable
using System;
using Godot;

namespace Heirloom.Interop;

/// <summary>What the resolver gives a property.</summary>
internal readonly struct Answer : IDisposable
{
    public Answer(Variant packed)
    {
        using Godot.Collections.Array fields = packed.AsGodotArray();
        using Variant variable = fields[2];
        Value = fields[0];
        string name = variable.AsString();
        if (name.StartsWith("IProvider<", StringComparison.Ordinal) && Native.Find(fields[1].AsInt64()) is { } provider)
        {
            Getter = Wiring.Of(provider).GetterOf(name);
        }
    }

    public Variant Value { get; }

    /// <summary>The <c>Get</c> that the value came from, if it came from an <see cref="IProvider{T}"/>.</summary>
    public Delegate? Getter { get; }

    public void Dispose() => Value.Dispose();
}
