#nullable enable
namespace Heirloom;

using System;

/// <summary>Nothing answers a dependency: no ancestor, autoload, fake or default.</summary>
public class ProviderNotFoundException : InvalidOperationException
{
    /// <summary>Creates the exception.</summary>
    public ProviderNotFoundException() { }

    /// <summary>Creates the exception.</summary>
    /// <param name="message">The cause and the remedy.</param>
    public ProviderNotFoundException(string message) : base(message) { }

    /// <summary>Creates the exception.</summary>
    /// <param name="message">The cause and the remedy.</param>
    /// <param name="innerException">What led to it.</param>
    public ProviderNotFoundException(string message, Exception innerException)
        : base(message, innerException) { }
}
