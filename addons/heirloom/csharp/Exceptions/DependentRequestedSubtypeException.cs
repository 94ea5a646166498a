#nullable enable
using System;

namespace Heirloom;

/// <summary>Nothing answers a dependency, but an ancestor provides its base class or interface.</summary>
public class DependentRequestedSubtypeException : InvalidOperationException
{
    /// <summary>Creates the exception.</summary>
    /// <param name="message">The cause and the remedy.</param>
    public DependentRequestedSubtypeException(string message) : base(message) { }
}
