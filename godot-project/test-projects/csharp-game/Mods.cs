namespace Mine;

using System.Runtime.Loader;
using Godot;

internal static class Mods
{
    /// <summary>Loads a folder's assembly and pack, and makes the pack's scene.</summary>
    internal static Node Load(string folder)
    {
        AssemblyLoadContext context = AssemblyLoadContext.GetLoadContext(typeof(Mods).Assembly)!;
        Godot.Bridge.ScriptManagerBridge.LookupScriptsInAssembly(context.LoadFromAssemblyPath($"{folder}/Mod.dll"));
        ProjectSettings.LoadResourcePack($"{folder}/mod.pck");
        return GD.Load<PackedScene>("res://gnome.tscn").Instantiate();
    }
}
