#nullable enable
using System;

namespace Heirloom;

/// <summary>A dependency was read while its provider has only reserved it.</summary>
public class ProviderNotReadyException : InvalidOperationException
{
    /// <summary>Creates the exception.</summary>
    /// <param name="message">The cause and the remedy.</param>
    public ProviderNotReadyException(string message) : base(message) { }
}
