#nullable enable
using System;

namespace Heirloom;

/// <summary>An <see cref="IDependent"/> that is not a node has asked for its dependencies.</summary>
public class DependentNotAGodotNodeException : InvalidOperationException
{
    /// <summary>Creates the exception.</summary>
    /// <param name="message">The cause and the remedy.</param>
    public DependentNotAGodotNodeException(string message) : base(message) { }
}
