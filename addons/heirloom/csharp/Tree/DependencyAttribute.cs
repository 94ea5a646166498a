#nullable enable
using System;

namespace Heirloom;

/// <summary>
/// Marks a property that the nearest providing ancestor answers, or else an autoload. Its getter calls
/// <c>this.DependOn&lt;T&gt;()</c>; an auto-property is set instead.
/// </summary>
[AttributeUsage(AttributeTargets.Property)]
public sealed class DependencyAttribute : MarkerAttribute { }
