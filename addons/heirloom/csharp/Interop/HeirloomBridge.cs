#nullable enable
using System;
using System.Linq;
using System.Reflection;
using Godot;

namespace Heirloom.Interop;

/// <summary>
/// What the extension calls, through this file's script. Objects come as ids, since any callback may free one. A
/// Variant that comes in is disposed of, so that it keeps nothing alive until its finalizer has run.
/// </summary>
internal sealed partial class HeirloomBridge : GodotObject
{
    /// <summary>The keys of a script's class. It runs no user code.</summary>
    internal static Godot.Collections.Dictionary Lineage(Script script)
    {
        Type type = TypeOf(script);
        return new()
        {
            ["classes"] = Keys.Ancestry(type).Where(ancestor => !Keys.IsNative(ancestor)).Select(Keys.Of).ToArray(),
            ["interfaces"] = type.GetInterfaces().Select(Keys.Of).ToArray(),
        };
    }

    internal static Godot.Collections.Dictionary Describe(Script script) => Blueprint.Of(TypeOf(script)).Describe();

    internal static Variant Read(long id, int supply) => WiringOf(id)?.ReadSupply(supply) ?? default;

    internal static Variant MakeDefault(long id, string key) => WiringOf(id)?.MakeDefault(key) ?? default;

    internal static bool Write(long id, int need, Variant packed)
    {
        using (packed)
        {
            using var answer = new Answer(packed);
            return WiringOf(id)?.Bindings[need].Write(answer) ?? true;
        }
    }

    internal static void Restore(long id, int need) => WiringOf(id)?.Bindings[need].Restore();

    internal static void Load(long id) => WiringOf(id)?.Load();

    internal static void Unload(long id) => WiringOf(id)?.Unload();

    internal static Variant Advise(long id, Variant packed)
    {
        using (packed)
        {
            return Native.Find(id) is Node node && Fault.From(packed) is Fault fault
                ? fault.Advise(node)
                : default(Variant);
        }
    }

    private static Wiring? WiringOf(long id) => Native.Find(id) is GodotObject owner ? Wiring.Of(owner) : null;

    /// <summary>
    /// Godot has no public way from a script to its class, and a path won't do: a nested or generic class, or the
    /// second one in a file, has none. So this asks the engine's own table.
    /// </summary>
    private static Type TypeOf(Script script)
    {
        object? table = typeof(Godot.Bridge.ScriptManagerBridge)
            .GetField("_scriptTypeBiMap", BindingFlags.Static | BindingFlags.NonPublic)?.GetValue(null);
        MethodInfo? lookUp = table?.GetType().GetMethod("GetScriptType");
        return lookUp?.Invoke(table, new object[] { script.NativeInstance }) as Type ?? throw new NotSupportedException(
            "Heirloom can't read C# classes in this version of Godot. Update Heirloom.");
    }
}
