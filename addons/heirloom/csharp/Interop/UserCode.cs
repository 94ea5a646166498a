#nullable enable
using System;
using System.Runtime.ExceptionServices;
using Godot;

namespace Heirloom.Interop;

/// <summary>Runs users' code for the resolver, which an exception can't pass through.</summary>
internal static class UserCode
{
    // Both are for the main thread, as the resolver is.
    [ThreadStatic] private static bool _isRethrowing;
    [ThreadStatic] private static ExceptionDispatchInfo? _caught;

    /// <summary>Gives null if the code throws. The exception is logged with the owner's path, or rethrown.</summary>
    public static T? Run<T>(GodotObject owner, string what, Func<T> code)
    {
        ulong id = owner.GetInstanceId();
        try
        {
            return code();
        }
        catch (Exception exception)
        {
            if (_isRethrowing && _caught is null)
            {
                _caught = ExceptionDispatchInfo.Capture(exception);
            }
            else
            {
                Native.Call(Native.CSharp, "report", id, $"{what} threw {exception}");
            }
            return default;
        }
    }

    /// <summary>Whether the code ran to its end.</summary>
    public static bool Run(GodotObject owner, string what, Action code) => Run(owner, what, () =>
    {
        code();
        return true;
    });

    /// <summary>Makes a call into the extension, and throws the first exception of the code that it ran.</summary>
    public static T Rethrowing<T>(Func<T> call)
    {
        (bool, ExceptionDispatchInfo?) outer = (_isRethrowing, _caught);
        (_isRethrowing, _caught) = (true, null);
        try
        {
            T result = call();
            _caught?.Throw();
            return result;
        }
        finally
        {
            (_isRethrowing, _caught) = outer;
        }
    }

    /// <summary>
    /// Makes a call, and throws the exception that it returns. A node outside the tree is in a unit test, which must
    /// not pass when an assertion inside <c>Loaded()</c> has failed.
    /// </summary>
    public static void RethrowingOutsideTree(Node node, Func<Exception?> call)
    {
        if ((node.IsInsideTree() ? call() : Rethrowing(call)) is Exception exception)
        {
            throw exception;
        }
    }
}
