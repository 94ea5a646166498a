#nullable enable
namespace Heirloom.Interop;

using System;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Godot;

/// <summary>
/// How a C# module builds a service. To the graph it is a factory, with the keys that its parameters ask for. A recipe
/// that can't work throws <see cref="ArgumentException"/> as it is made.
/// </summary>
internal sealed class Recipe
{
    private readonly ManagedType _type;
    private readonly Func<object?[], object?> _call;
    private readonly Parameter[] _parameters;

    private Recipe(ManagedType type, ParameterInfo[] parameters, Func<object?[], object?> call)
    {
        (_type, _call) = (type, call);
        _parameters = Array.ConvertAll(parameters, Parameter.Of);
    }

    /// <summary>Recipes with the same identity, unless it is empty, build the same.</summary>
    private string Identity { get; init; } = "";

    /// <summary>The class that its result is sure to have or extend, whose marked properties the host fills.</summary>
    private Type Made { get; init; } = typeof(object);

    /// <summary>The factory's return type, if that is a task.</summary>
    private Type? Awaited { get; init; }

    /// <summary>Stands in for a provider whose fault has been reported.</summary>
    public static Godot.Collections.Dictionary Malformed() => new Recipe(ManagedType.Of<object>(), [], _ => null).Describe();

    public static Recipe OfClass(ManagedType type, Type service)
    {
        string name = Keys.NameOf(service);
        ConstructorInfo[] all = service.GetConstructors() is [_, ..] open ? open : service.GetConstructors(Blueprint.Own);
        if (service.IsAbstract || all.Length == 0)
        {
            throw new ArgumentException($"`{name}` is abstract. Name a class too: `Provide<{name}, …>()`.");
        }
        int most = all.Max(it => it.GetParameters().Length);
        if (Array.FindAll(all, it => it.GetParameters().Length == most) is not [ConstructorInfo chosen])
        {
            throw new ArgumentException(
                $"`{name}` has several constructors with {most} parameter(s). Keep one, or choose with `ProvideFrom`.");
        }
        if (!service.IsAssignableTo(typeof(Node)) && Array.Find(Blueprint.Of(service).Needs, it => it.IsComponent) is { } component)
        {
            throw new ArgumentException($"`{component.Name}` is a component, but `{name}` is no node. Use `[Dependency]`.");
        }
        return new Recipe(type, chosen.GetParameters(), values => chosen.Invoke(Blueprint.Unwrapped, null, values, null))
        {
            Identity = name,
            Made = service,
        };
    }

    public static Recipe OfFactory(ManagedType type, Delegate factory)
    {
        MethodInfo invoke = factory?.GetType().GetMethod(nameof(Action.Invoke))
            ?? throw new ArgumentException("Its factory is null. Give a method or a lambda.");
        Type result = invoke.ReturnType;
        bool isTask = result.IsGenericType
            && (result.GetGenericTypeDefinition() == typeof(Task<>) || result.GetGenericTypeDefinition() == typeof(ValueTask<>));
        Type made = isTask ? result.GenericTypeArguments[0] : result;
        if (made == typeof(void) || made == typeof(Task) || made == typeof(ValueTask) || !made.IsAssignableTo(type.Type))
        {
            throw new ArgumentException(
                $"Its factory returns `{Keys.NameOf(made)}`, which is no `{type.Name}`. Change one to fit the other.");
        }
        // The method has the attributes, and one more parameter if the delegate is bound to an extension's receiver.
        ParameterInfo[] parameters = factory.Method.GetParameters().TakeLast(invoke.GetParameters().Length).ToArray();
        return new Recipe(type, parameters, values => invoke.Invoke(factory, Blueprint.Unwrapped, null, values, null))
        {
            Made = made.IsClass ? made : typeof(object),
            Awaited = isTask ? result : null,
        };
    }

    public static Func<Godot.Collections.Dictionary> OfValue(ManagedType type, object? value) => value switch
    {
        null => throw new ArgumentException("Its value is null. Give it one."),
        // As an entry's `use`, these would be called.
        Script or Callable => new Recipe(type, [], _ => value).Describe,
        _ => () => Entry(type.Encode(value), []),
    };

    /// <summary>An entry of <c>PROVIDERS</c>.</summary>
    public Godot.Collections.Dictionary Describe()
    {
        Parameter[] injected = Array.FindAll(_parameters, it => it.Key is not null);
        string[] keys = Array.ConvertAll(injected, it => it.Key!);
        Blueprint made = Blueprint.Of(Made);
        Services.Want(keys.Concat(made.Needs.Select(need => need.Key)));
        var carrier = new Managed.Value { Content = this };
        carrier.SetMeta("heirloom_recipe", new Godot.Collections.Dictionary
        {
            ["identity"] = Identity,
            ["parameters"] = Array.ConvertAll(injected, it => it.Info.Name ?? ""),
            ["optional"] = Array.ConvertAll(injected, it => (byte)(it.IsOptional ? 1 : 0)),
            ["class"] = Native.Consume(made.Describe()),
            ["is_node"] = Made.IsAssignableTo(typeof(Node)),
        });
        return Entry(carrier, keys);
    }

    /// <summary>Takes a value for each key that <see cref="Describe"/> has listed.</summary>
    public Variant Build(Godot.Collections.Array injected)
    {
        object?[] values = [];
        return Operation.Start(
            async cancellation =>
            {
                int next = 0;
                values = Array.ConvertAll(_parameters, it =>
                    it.Key is not null ? it.Take(injected[next++]) : it.IsToken ? cancellation : it.Default);
                object? made = _call(values);
                return Awaited is null || made is null ? made : await ResultOf(made, Awaited).ConfigureAwait(true);
            },
            made => Disposal.Encode(_type, made, isOwned: !values.Any(value => ReferenceEquals(value, made))));
    }

    private static Godot.Collections.Dictionary Entry(Variant used, string[] keys)
    {
        using (used)
        {
            return new() { ["use"] = used, ["inject"] = keys };
        }
    }

    [DynamicDependency(DynamicallyAccessedMemberTypes.PublicProperties, typeof(Task<>))]
    [DynamicDependency("AsTask", typeof(ValueTask<>))]
    private static async Task<object?> ResultOf(object pending, Type type)
    {
        Task task = pending as Task ?? (Task)type.GetMethod("AsTask")!.Invoke(pending, null)!;
        await task.ConfigureAwait(true);
        return task.GetType().GetProperty("Result")!.GetValue(task);
    }

    /// <summary>One with no key is not injected: it is the cancellation token, or keeps its default.</summary>
    private sealed record Parameter(ParameterInfo Info, ManagedType Type, string? Key, DependencyAttribute? Marker)
    {
        public bool IsToken => Info.ParameterType == typeof(CancellationToken);

        public bool IsOptional => Info.HasDefaultValue || Marker is { Optional: true };

        /// <summary>Null stands for a struct's default too. Reflection gives a nullable enum's as a number.</summary>
        public object? Default => !Info.HasDefaultValue || Info.DefaultValue is not { } value ? null
            : Type.Type.IsEnum ? Enum.ToObject(Type.Type, value)
            : value;

        public static Parameter Of(ParameterInfo info)
        {
            if (info.ParameterType.IsByRef)
            {
                throw new ArgumentException($"Its parameter `{info.Name}` is passed by reference. Make it plain.");
            }
            DependencyAttribute? marker = info.GetCustomAttribute<DependencyAttribute>();
            var parameter = new Parameter(info, ManagedType.Of(info.ParameterType), null, marker);
            if (parameter.IsToken || (parameter.Type.IsVague && marker is null && info.HasDefaultValue))
            {
                return parameter;
            }
            return marker?.Key is "" || (marker?.Key is null && parameter.Type.IsVague)
                ? throw new ArgumentException(
                    $"Its parameter `{info.Name}` identifies nothing. Use a more exact type, or name a class or a "
                    + "value: `[Dependency(Key = \"…\")]`.")
                : parameter with { Key = marker?.Key ?? parameter.Type.Key };
        }

        public object? Take(Variant value)
        {
            if (value.VariantType == Variant.Type.Nil)
            {
                return Default;
            }
            using Variant given = Marker is { View: true } ? Native.Call(Native.Heirloom, "view", value) : value;
            return Type.Decode(given, Key!);
        }
    }
}
