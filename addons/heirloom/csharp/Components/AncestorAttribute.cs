#nullable enable
using System;

namespace Heirloom;

/// <summary>
/// Marks a settable property that gets the nearest ancestor of its class or interface.
/// </summary>
[AttributeUsage(AttributeTargets.Property)]
public sealed class AncestorAttribute : MarkerAttribute { }
