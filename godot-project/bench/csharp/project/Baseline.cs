#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Heirloom;

/// <summary>The work of GoDotDep's <c>DependOn</c>: two weak tables, a dictionary by type, and <c>Get()</c>.</summary>
public static class Baseline
{
    private static readonly ConditionalWeakTable<IDependent, Dictionary<Type, object>> _providers = new();
    private static readonly ConditionalWeakTable<object, StrongBox<bool>> _readiness = new();

    public static void Bind<T>(IDependent dependent, IProvider<T> provider)
    {
        _providers.GetOrCreateValue(dependent)[typeof(T)] = provider;
        _readiness.GetOrCreateValue(provider).Value = true;
    }

    public static T Read<T>(IDependent dependent) =>
        _providers.TryGetValue(dependent, out Dictionary<Type, object>? providers)
        && providers.TryGetValue(typeof(T), out object? provider)
        && _readiness.TryGetValue(provider, out StrongBox<bool>? isReady) && isReady.Value
            ? ((IProvider<T>)provider).Get()
            : throw new InvalidOperationException("Not bound.");
}
