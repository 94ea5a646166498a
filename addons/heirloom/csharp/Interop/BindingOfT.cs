#nullable enable
using System;
using System.Runtime.CompilerServices;
using Godot;

namespace Heirloom.Interop;

/// <summary>A <see cref="Binding"/> for a property of this type, which is read with no cast and no boxing.</summary>
internal sealed class Binding<T> : Binding
{
    private Func<T>? _getter;
    private T _value = default!;
    private bool _hasValue;
    private bool _isInjected;
    private object? _original;

    public Binding(Need need, GodotObject owner) : base(need, owner) { }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public T Read() => _getter is { } getter ? getter() : _hasValue ? _value : Peek();

    public override bool Write(Answer answer)
    {
        if (!TryDecode(answer.Value, out T value))
        {
            return false;
        }
        (_value, _getter, _hasValue) = (value, answer.Getter as Func<T>, true);
        if (Need.IsSet && !UserCode.Run(Owner, $"setting `{Need.Name}`", Inject))
        {
            Refusal = "its setter threw an exception.";
        }
        return Refusal is null;
    }

    public override void Restore()
    {
        (_value, _getter, _hasValue) = (default!, null, false);
        if (_isInjected)
        {
            object? original = _original;
            (_isInjected, _original) = (false, null);
            UserCode.Run(Owner, $"setting `{Need.Name}`", () => Need.SetValue(Owner, original));
        }
    }

    public override void Settle() => _hasValue |= Need.Marker.Optional;

    public override void Freeze() => _getter = null;

    private void Inject()
    {
        if (!_isInjected)
        {
            (_original, _isInjected) = (Need.GetValue(Owner), true);
        }
        Need.SetValue(Owner, _value);
    }

    /// <summary>Before the node has loaded, only the resolver knows what it would be given.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private T Peek()
    {
        Node node = Fault.RequireNode(Owner);
        using Variant found = Native.Call(Native.CSharp, "peek", node, Need.Name);
        if (found.VariantType == Variant.Type.Array)
        {
            using var answer = new Answer(found);
            return answer.Getter is Func<T> getter ? getter()
                : TryDecode(answer.Value, out T value) ? value
                : throw new InvalidOperationException($"`{Need.Name}` needs `{Need.Key}`, but {Refusal}");
        }
        if (Fault.From(found) is Fault fault)
        {
            throw fault.ToException(node);
        }
        return Need.Marker.Optional ? default! : throw new ProviderNotReadyException(
            $"`{Need.Name}` is read before its node has loaded, on another thread or in the editor, where nothing is "
            + "injected. Read it once `Loaded()` has been called.");
    }

    private bool TryDecode(Variant variant, out T value)
    {
        bool fits = Need.Element is Type element
            ? TryDecodeAll(variant, element, out value)
            : ManagedType.Of<T>().TryDecode(variant, out value);
        Refusal = fits ? null : $"the answer is {Managed.Describe(variant)}, which doesn't fit the property, of type "
            + $"`{Need.Declared.Name}`. Change one to fit the other.";
        return fits;
    }

    private static bool TryDecodeAll(Variant variant, Type element, out T value)
    {
        GodotObject[] components = variant.AsGodotObjectArray<GodotObject>();
        if (!Array.TrueForAll(components, element.IsInstanceOfType))
        {
            value = default!;
            return false;
        }
        var array = Array.CreateInstance(element, components.Length);
        Array.Copy(components, array, components.Length);
        value = array is T whole ? whole : (T)Activator.CreateInstance(typeof(T), new object[] { array })!;
        return true;
    }
}
