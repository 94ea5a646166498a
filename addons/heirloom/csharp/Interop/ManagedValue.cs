#nullable enable
using Godot;

namespace Heirloom.Interop;

internal static partial class Managed
{
    /// <summary>
    /// Stands in the resolver for a value that no Variant can hold. The engine keeps the content alive for as long as
    /// the resolver holds this. It is nested so that Godot looks for no script file.
    /// </summary>
    internal sealed partial class Value : RefCounted
    {
        public object? Content { get; init; }
    }

    public static object? Unwrap(Variant variant) => variant.Obj is Value value ? value.Content : variant.Obj;

    /// <summary>A value's type, for a message.</summary>
    public static string Describe(Variant variant)
    {
        object? value = Unwrap(variant);
        if (variant.VariantType != Variant.Type.Object || value is null)
        {
            return $"the {GD.TypeToVariantType(value?.GetType() ?? typeof(object))} `{variant}`";
        }
        string? scriptName = (value as GodotObject)?.GetScript().As<Script>()?.GetGlobalName().ToString();
        return $"of type `{(string.IsNullOrEmpty(scriptName) ? Keys.NameOf(value.GetType()) : scriptName)}`";
    }
}
