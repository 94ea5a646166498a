#nullable enable
namespace Heirloom;

using System;

/// <summary>
/// Marks a property that the nearest providing ancestor answers, or else an autoload. Its getter calls
/// <c>this.DependOn&lt;T&gt;()</c>; one with a setter is set. On a parameter that a module injects, it gives options.
/// </summary>
[AttributeUsage(AttributeTargets.Property | AttributeTargets.Parameter)]
public sealed class DependencyAttribute : MarkerAttribute { }
