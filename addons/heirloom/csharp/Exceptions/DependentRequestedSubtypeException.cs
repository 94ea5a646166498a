#nullable enable
namespace Heirloom;

using System;

/// <summary>Nothing answers a dependency, but an ancestor provides its base class or interface.</summary>
public class DependentRequestedSubtypeException : InvalidOperationException
{
    /// <summary>Creates the exception.</summary>
    public DependentRequestedSubtypeException() { }

    /// <summary>Creates the exception.</summary>
    /// <param name="message">The cause and the remedy.</param>
    public DependentRequestedSubtypeException(string message) : base(message) { }

    /// <summary>Creates the exception.</summary>
    /// <param name="message">The cause and the remedy.</param>
    /// <param name="innerException">What led to it.</param>
    public DependentRequestedSubtypeException(string message, Exception innerException)
        : base(message, innerException) { }
}
