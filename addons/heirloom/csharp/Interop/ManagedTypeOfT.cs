#nullable enable
using System;
using Godot;

// T is converted only where Godot says that it can be.
#pragma warning disable GD0302

namespace Heirloom.Interop;

/// <summary>The parts of <see cref="ManagedType"/> that would otherwise take reflection at each use.</summary>
internal sealed class ManagedType<T> : ManagedType
{
    public static readonly ManagedType<T> Instance = new();

    public ManagedType() : base(typeof(T)) { }

    public override Binding NewBinding(Need need, GodotObject owner) => new Binding<T>(need, owner);

    public override Delegate GetterOf(object provider) => new Func<T>(((IProvider<T>)provider).Get);

    public override object? Get(object provider) => ((IProvider<T>)provider).Get();

    /// <summary>Whether the value fits. Nothing is coerced, but for what GDScript's markers allow too.</summary>
    public bool TryDecode(Variant variant, out T value)
    {
        object? decoded;
        if (Type == typeof(Variant))
        {
            decoded = TryEncode(variant);
        }
        else if (variant.VariantType == Variant.Type.Object || Kind == Variant.Type.Nil)
        {
            decoded = Managed.Unwrap(variant);
        }
        else
        {
            decoded = Of(Type).FromBuiltin(variant);
        }
        value = decoded is T fitting ? fitting : default!;
        return decoded is T;
    }

    protected override Variant ToVariant(object value) => Variant.From((T)value);

    protected internal override object? FromBuiltin(Variant variant)
    {
        bool fits = (variant.VariantType, Kind) switch
        {
            (Variant.Type.Int, Variant.Type.Int) => Variant.From(variant.As<T>()).AsInt64() == variant.AsInt64(),
            (Variant.Type.Int, Variant.Type.Float) => true,
            (Variant.Type.String, Variant.Type.StringName) or (Variant.Type.StringName, Variant.Type.String) => true,
            (Variant.Type.Array, Variant.Type.Array) => !Type.IsArray,
            var (given, wanted) => given == wanted,
        };
        return fits ? variant.As<T>() : null;
    }
}
