#nullable enable
namespace Heirloom;

using System;

/// <summary>
/// Marks a settable property that gets the nearest ancestor of its class or interface.
/// </summary>
[AttributeUsage(AttributeTargets.Property)]
public sealed class AncestorAttribute : ComponentAttribute { }
