#nullable enable
namespace Heirloom;

/// <summary>A node that implements <see cref="IProvider{T}"/> for one type or more.</summary>
public interface IProviderNode { }
