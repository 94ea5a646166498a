#nullable enable
namespace Heirloom;

using System;

/// <summary>
/// Marks a settable property that gets the node of its class or interface below this one, at any depth. An array or a
/// list gets all of them, in tree order.
/// </summary>
[AttributeUsage(AttributeTargets.Property)]
public sealed class DescendantAttribute : ComponentAttribute { }
