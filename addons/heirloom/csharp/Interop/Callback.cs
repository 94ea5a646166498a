#nullable enable
namespace Heirloom.Interop;

using System;
using System.Reflection;
using System.Threading.Tasks;

/// <summary>A class's <c>Loaded</c>, or the like.</summary>
internal sealed class Callback
{
    private readonly string _what;
    private readonly Func<object, object?> _call;

    /// <summary>For the implementation of a method of <see cref="IDependent"/>.</summary>
    public Callback(string name, Action<IDependent> call)
    {
        _what = $"`{name}()`";
        _call = owner =>
        {
            call((IDependent)owner);
            return null;
        };
    }

    public Callback(MethodInfo method)
    {
        _what = $"`{method.Name}()`";
        _call = owner => method.Invoke(owner, Blueprint.Unwrapped, null, null, null);
    }

    public void Call(Wiring wiring)
    {
        object? result = UserCode.Run(wiring, _what, _call, wiring.Owner);
        if ((result is ValueTask pending ? pending.AsTask() : result) is Task task)
        {
            UserCode.Watch(wiring, _what, task);
        }
    }
}
