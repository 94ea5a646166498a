#nullable enable
namespace Heirloom;

using Godot;
using Heirloom.Interop;

/// <summary>Read-only views, whose members are reached with <c>Get</c> and <c>Call</c>.</summary>
public static class ViewExtensions
{
    /// <summary>A read-only view of the object; null for a freed one.</summary>
    public static GodotObject? AsView(this GodotObject target)
    {
        using Variant view = Native.Call(Native.Heirloom, "view", GodotObject.IsInstanceValid(target) ? target : default(Variant));
        return view.AsGodotObject();
    }

    /// <summary>Whether this is a view of an object that still exists.</summary>
    public static bool IsViewValid(this GodotObject view) =>
        GodotObject.IsInstanceValid(view) && Native.Call(Native.Heirloom, "is_view_valid", view).AsBool();
}
