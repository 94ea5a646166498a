#nullable enable
namespace Heirloom;

using Godot;
using Heirloom.Interop;

/// <summary>The calls for tests, besides <see cref="HeirloomNodeExtensions.FakeDependency"/>.</summary>
public static class HeirloomTesting
{
    /// <summary>Ends every fake, and its users resolve afresh. Call it after each test.</summary>
    public static void ClearFakes() => Native.Call(Native.Heirloom, "clear_fakes");

    /// <summary>
    /// Leaves the node's properties, callbacks and flags alone, for a test that assigns them. Its <c>DependOn</c> still
    /// gives what is faked or provided.
    /// </summary>
    public static void Ignore(Node node) => Native.Call(Native.Heirloom, "ignore", node);

    /// <summary>
    /// The next error of Heirloom's that contains the text is printed as a plain line, and fails nothing. If none has
    /// come when the game quits, it exits with 1.
    /// </summary>
    public static void ExpectError(string text) => Native.Call(Native.Heirloom, "expect_error", text);
}
