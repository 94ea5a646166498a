#nullable enable
namespace Heirloom.Interop;

using System;
using System.Runtime.CompilerServices;
using Godot;

/// <summary>
/// One object's answer for one of its marked properties. It is a struct, used in place in its <see cref="Wiring"/>, so
/// that a read follows one reference less.
/// </summary>
internal struct Binding
{
    private Func<object?>? _getter;
    private object? _provider;
    private object? _value;
    private object? _original;
    private bool _hasValue;
    private bool _isInjected;

    /// <summary>Why the last answer was not taken, if it wasn't.</summary>
    public string? Refusal { get; private set; }

    /// <summary>The answer as it was written.</summary>
    public readonly object? Value => _value;

    /// <summary>False if there is no answer yet. <typeparamref name="T"/> must be the property's type.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly bool TryRead<T>(out T value)
    {
        if (!typeof(T).IsValueType)
        {
            // `Write` has checked the types.
            object? found = _getter is { } getter ? getter() : _value;
            value = Unsafe.As<object?, T>(ref found);
        }
        else
        {
            value = _provider is IProvider<T> provider ? provider.Get() : _value is null ? default! : (T)_value;
        }
        return _hasValue;
    }

    /// <summary>Whether the property took the answer.</summary>
    /// <param name="wiring">Whose binding this is.</param>
    /// <param name="need">The property.</param>
    /// <param name="answer">As <see cref="Managed.Unwrap(Variant)"/> gives it.</param>
    /// <param name="provider">The node's id, if the answer came from an <see cref="IProvider{T}"/>; else zero.</param>
    public bool Write(Wiring wiring, Need need, object? answer, long provider)
    {
        if (!need.TryFit(answer, out object? value, out string? refusal))
        {
            Refusal = refusal;
            return false;
        }
        Refusal = null;
        if (need.IsSet && !_isInjected)
        {
            // A getter that calls `DependOn` must give nothing here, or that would pass for the property's own value.
            (_value, _getter, _provider, _hasValue) = (null, null, null, true);
            (_original, _isInjected) = (need.GetValue(wiring), true);
        }
        (_value, _hasValue) = (value, true);
        (_provider, _getter) = (need.MayAsk ? Wiring.WithId(provider)?.SourceFor(need) : null) ?? default;
        if (need.IsSet && !need.SetValue(wiring, value))
        {
            Refusal = "its setter threw an exception.";
        }
        return Refusal is null;
    }

    /// <summary>Lets go of the answer. A settable property gets back what it held before.</summary>
    public void Restore(Wiring wiring, Need need)
    {
        (object? original, bool isInjected) = (_original, _isInjected);
        this = new Binding { Refusal = Refusal };
        if (isInjected && (original is not null || need.TakesNull))
        {
            need.SetValue(wiring, original);
        }
        else
        {
            // It still holds the answer, which is not its own.
            _isInjected = isInjected;
        }
    }

    /// <summary>The node has loaded, so an optional property without an answer has none.</summary>
    public void Settle(Need need) => _hasValue |= need.Marker.Optional;

    /// <summary>Keeps the value that was published, though the provider's <c>Get()</c> may have moved on.</summary>
    public void Freeze() => (_getter, _provider) = (null, null);
}
