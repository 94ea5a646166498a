#nullable enable
namespace Heirloom;

#pragma warning disable CA1040 // It gives every provider `Provided()`.

/// <summary>A node that implements <see cref="IProvider{T}"/> or has properties marked <see cref="ProvideAttribute"/>.</summary>
public interface IProviderNode { }
