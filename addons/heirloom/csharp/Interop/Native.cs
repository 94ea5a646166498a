#nullable enable
using System;
using Godot;

namespace Heirloom.Interop;

/// <summary>Calls the extension, whose classes get no C# bindings.</summary>
internal static class Native
{
    public static readonly StringName Heirloom = Require("Heirloom");
    public static readonly StringName CSharp = Require("HeirloomCSharp");

    /// <summary>Disposes of the arguments, so that none keeps a value alive until its finalizer has run.</summary>
    public static Variant Call(StringName type, string method, params Variant[] arguments)
    {
        using StringName name = method;
        Variant result = ClassDB.ClassCallStatic(type, name, arguments);
        Array.ForEach(arguments, argument => argument.Dispose());
        return result;
    }

    public static GodotObject? Find(long id) => GodotObject.InstanceFromId(unchecked((ulong)id));

    private static StringName Require(string type) => ClassDB.ClassExists(type)
        ? type
        : throw new InvalidOperationException(
            "Heirloom's library is not loaded. Open the project in the editor once, or run it with `--import`, and "
            + "check that addons/heirloom/bin has a library for this platform.");
}
