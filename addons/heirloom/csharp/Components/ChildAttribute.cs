#nullable enable
using System;

namespace Heirloom;

/// <summary>
/// Marks a settable property that gets the direct child of its class or interface. An array or a list gets all of them.
/// </summary>
[AttributeUsage(AttributeTargets.Property)]
public sealed class ChildAttribute : MarkerAttribute { }
