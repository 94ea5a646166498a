#nullable enable
namespace Heirloom;

using System;

/// <summary>An <see cref="IDependent"/> that is not a node has asked for its dependencies.</summary>
public class DependentNotAGodotNodeException : InvalidOperationException
{
    /// <summary>Creates the exception.</summary>
    public DependentNotAGodotNodeException() { }

    /// <summary>Creates the exception.</summary>
    /// <param name="message">The cause and the remedy.</param>
    public DependentNotAGodotNodeException(string message) : base(message) { }

    /// <summary>Creates the exception.</summary>
    /// <param name="message">The cause and the remedy.</param>
    /// <param name="innerException">What led to it.</param>
    public DependentNotAGodotNodeException(string message, Exception innerException)
        : base(message, innerException) { }
}
