#nullable enable
namespace Heirloom;

using System;

/// <summary>
/// Marks a settable property that gets the direct child of its class or interface. An array or a list gets all of them.
/// </summary>
[AttributeUsage(AttributeTargets.Property)]
public sealed class ChildAttribute : ComponentAttribute
{
    /// <summary>Gets the node at this path from this node, such as <c>Model/Gun</c> or <c>%Gun</c>.</summary>
    public string? Path { get; set; }
}
