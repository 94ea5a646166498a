#nullable enable
using System;

namespace Heirloom;

/// <summary>
/// Marks a settable property that gets the sibling of its class or interface. An array or a list gets all of them.
/// </summary>
[AttributeUsage(AttributeTargets.Property)]
public sealed class SiblingAttribute : MarkerAttribute { }
