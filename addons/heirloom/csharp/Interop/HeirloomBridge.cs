#nullable enable
namespace Heirloom.Interop;

using System;
using System.Linq;
using System.Reflection;
using Godot;

#pragma warning disable CA1812, CA1822 // The extension creates it, and calls it on that instance.

/// <summary>
/// What the extension calls, through this file's script. Objects come as ids, since any callback may free one. A
/// Variant that comes in is disposed of, so that it keeps nothing alive until its finalizer has run.
/// </summary>
/// <remarks>
/// The static methods are all that the editor calls, so that it holds no object of an assembly that it may reload. A
/// game calls the others on one instance, since Godot looks a static method up by reflection at every call.
/// </remarks>
internal sealed partial class HeirloomBridge : RefCounted
{
    /// <summary>The keys of a script's class. It runs no user code.</summary>
    internal static Godot.Collections.Dictionary Lineage(Script script)
    {
        Type type = TypeOf(script);
        static string KeyOf(Type type) => ManagedType.Of(type).Key;
        return new()
        {
            ["classes"] = Keys.Ancestry(type).Where(ancestor => !Keys.IsNative(ancestor)).Select(KeyOf).ToArray(),
            ["interfaces"] = type.GetInterfaces().Select(KeyOf).ToArray(),
        };
    }

    internal static Godot.Collections.Dictionary Describe(Script script) => Blueprint.Of(TypeOf(script)).Describe();

    // Godot tries the names in this order, so those that every dependent needs come first.

    /// <summary>The provider is zero unless the answer came from an <see cref="IProvider{T}"/>.</summary>
    internal bool WriteObject(long id, int need, long answer, long provider) =>
        Wiring.WithId(id)?.Write(need, Managed.Unwrap(Native.Find(answer)), provider) ?? true;

    internal void Load(long id) => Wiring.WithId(id)?.Load();

    internal void Unload(long id) => Wiring.WithId(id)?.Unload();

    internal bool Write(long id, int need, Variant answer, long provider)
    {
        using (answer)
        {
            return Wiring.WithId(id)?.Write(need, Managed.Unwrap(answer), provider) ?? true;
        }
    }

    internal void Restore(long id, int need) => Wiring.WithId(id)?.Restore(need);

    internal void LoadFirst(long id) => Wiring.WithId(id)?.LoadFirst();

    internal bool Fill(long id, int supply, long node) =>
        Wiring.WithId(id) is not { } wiring || wiring.Blueprint.Supplies[supply].Fill(wiring, Managed.Unwrap(Native.Find(node)));

    internal Variant Read(long id, int supply) => Wiring.WithId(id)?.ReadSupply(supply) ?? default;

    internal Variant MakeDefault(long id, string key) => Wiring.WithId(id)?.MakeDefault(key) ?? default;

    internal Variant Advise(long id, Variant packed)
    {
        using (packed)
        {
            return Wiring.WithId(id) is { } wiring && Fault.From(packed) is Fault fault
                ? fault.Advise(wiring.Owner)
                : default(Variant);
        }
    }

    /// <summary>Some plans ask for these keys, which none has before.</summary>
    internal void Want(string[] keys) => Services.Want(keys);

    /// <summary>As <see cref="Describe"/>, for an object or what it stands for.</summary>
    internal Variant DescribeObject(long id) =>
        Wiring.WithId(id) is { } wiring ? Native.Consume(wiring.Blueprint.Describe()) : default;

    internal string CarriedClass(long id) => Keys.NameOf(Wiring.WithId(id)?.Owner.GetType() ?? typeof(object));

    internal Godot.Collections.Dictionary DescribeModule(Script script) => ModuleClass.Describe(TypeOf(script));

    internal Variant CreateModule(Script script, long seat) => HeirloomModule.Steps.Create(TypeOf(script), seat);

    internal Variant RunModule(long id, string step) => HeirloomModule.Steps.Run((HeirloomModule)Native.Find(id)!, step);

    internal Variant Build(long recipe, Godot.Collections.Array injected)
    {
        using (injected)
        {
            return ((Recipe)Managed.Unwrap(Native.Find(recipe))!).Build(injected);
        }
    }

    internal Variant Cancel(long task) => Operation.Cancel(task);

    internal long[] AwaitedHostWaits(long task) => Operation.AwaitedHostWaits(task);

    internal string AddTerms(string message) => Fault.AddTerms(message);

    internal Variant DisposeOf(long service) => Disposal.Start(service);

    /// <summary>
    /// Godot has no public way from a script to its class, and a path won't do: a nested or generic class, or the
    /// second one in a file, has none. So this asks the engine's own table.
    /// </summary>
    private static Type TypeOf(Script script)
    {
        object? table = typeof(Godot.Bridge.ScriptManagerBridge)
            .GetField("_scriptTypeBiMap", BindingFlags.Static | BindingFlags.NonPublic)?.GetValue(null);
        MethodInfo? lookUp = table?.GetType().GetMethod("GetScriptType");
        return lookUp?.Invoke(table, [script.NativeInstance]) as Type ?? throw new NotSupportedException(
            "Heirloom can't read C# classes in this version of Godot, or GodotSharp has been trimmed. Update "
            + "Heirloom, and keep GodotSharp whole with `TrimmerRootAssembly`.");
    }
}
