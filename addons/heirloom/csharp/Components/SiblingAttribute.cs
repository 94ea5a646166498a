#nullable enable
namespace Heirloom;

using System;

/// <summary>
/// Marks a settable property that gets the sibling of its class or interface. An array or a list gets all of them.
/// </summary>
[AttributeUsage(AttributeTargets.Property)]
public sealed class SiblingAttribute : ComponentAttribute
{
    /// <summary>Gets the node at this path from the parent, such as <c>Model/Gun</c> or <c>%Gun</c>.</summary>
    public string? Path { get; set; }
}
