#nullable enable
namespace Heirloom;

/// <summary>Who gets a <see cref="ModuleHost"/>'s tree exports.</summary>
public enum HostScope
{
    /// <summary>The host's descendants.</summary>
    Self,

    /// <summary>Its parent's descendants, while the host is in the tree.</summary>
    Parent,
}
