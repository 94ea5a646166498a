#nullable enable
using System;

namespace Heirloom;

/// <summary>Nothing answers a dependency: no ancestor, autoload, fake or default.</summary>
public class ProviderNotFoundException : InvalidOperationException
{
    /// <summary>Creates the exception.</summary>
    /// <param name="message">The cause and the remedy.</param>
    public ProviderNotFoundException(string message) : base(message) { }
}
