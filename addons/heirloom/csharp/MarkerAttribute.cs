#nullable enable
namespace Heirloom;

using System;

/// <summary>The options that every marker takes.</summary>
[AttributeUsage(AttributeTargets.Property)]
public abstract class MarkerAttribute : Attribute
{
    private protected MarkerAttribute() { }

    /// <summary>The node loads even if nothing answers. The property then keeps its own value, or gives null.</summary>
    public bool Optional { get; set; }

    /// <summary>A GDScript class or a name to ask for, in place of the property's type.</summary>
    public string? Key { get; set; }

    /// <summary>The property, a <c>GodotObject</c>, gets a read-only view of what answers <see cref="Key"/>.</summary>
    public bool View { get; set; }

    /// <summary>The property is also set before <c>_Ready</c>. It is an error if it has no answer by then.</summary>
    public bool Early { get; set; }
}
