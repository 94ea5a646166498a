#nullable enable
using Godot;

namespace Heirloom.Interop;

/// <summary>One object's answer for one of its marked properties.</summary>
internal abstract class Binding
{
    protected Binding(Need need, GodotObject owner) => (Need, Owner) = (need, owner);

    public Need Need { get; }

    /// <summary>Why the last answer was not taken, if it wasn't.</summary>
    public string? Refusal { get; protected set; }

    protected GodotObject Owner { get; }

    /// <summary>Whether the property took the answer.</summary>
    public abstract bool Write(Answer answer);

    /// <summary>Lets go of the answer. A settable property gets back what it held before.</summary>
    public abstract void Restore();

    /// <summary>The node has loaded, so an optional property without an answer has none.</summary>
    public abstract void Settle();

    /// <summary>Keeps the value that was published, though the provider's <c>Get()</c> may have moved on.</summary>
    public abstract void Freeze();
}
