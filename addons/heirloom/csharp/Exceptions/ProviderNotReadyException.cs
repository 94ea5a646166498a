#nullable enable
namespace Heirloom;

using System;

/// <summary>A dependency was read while its provider has only reserved it.</summary>
public class ProviderNotReadyException : InvalidOperationException
{
    /// <summary>Creates the exception.</summary>
    public ProviderNotReadyException() { }

    /// <summary>Creates the exception.</summary>
    /// <param name="message">The cause and the remedy.</param>
    public ProviderNotReadyException(string message) : base(message) { }

    /// <summary>Creates the exception.</summary>
    /// <param name="message">The cause and the remedy.</param>
    /// <param name="innerException">What led to it.</param>
    public ProviderNotReadyException(string message, Exception innerException)
        : base(message, innerException) { }
}
