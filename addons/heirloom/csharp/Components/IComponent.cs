#nullable enable
namespace Heirloom;

#pragma warning disable CA1040 // It marks types, which an attribute on an interface would not pass on.

/// <summary>
/// A node whose public settable properties of an <see cref="IComponent"/> type are siblings, with no attribute,
/// unless they are exported. Implement <see cref="IDependent"/> too, to hear when they are set.
/// </summary>
public interface IComponent { }
