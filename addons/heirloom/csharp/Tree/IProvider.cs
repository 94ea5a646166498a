#nullable enable
namespace Heirloom;

#pragma warning disable CA1716 // `Get` is GoDotDep's name, and a keyword only in Visual Basic.

/// <summary>
/// A node that provides a <typeparamref name="T"/> to the nodes below it. They wait until it calls
/// <see cref="ProviderExtensions.Provided"/>.
/// </summary>
/// <typeparam name="T">The key that the value answers, with its base classes.</typeparam>
public interface IProvider<T> : IProviderNode
{
    /// <summary>Called by each <c>Provided()</c>, and by each <c>DependOn</c> that this node answers.</summary>
    /// <returns>The value. If it is null at <c>Provided()</c>, the dependents go on waiting.</returns>
    T Get();
}
