#nullable enable
using System;
using System.Collections.Concurrent;
using System.Linq;
using Godot;

namespace Heirloom.Interop;

/// <summary>A C# type as the resolver sees it: its keys, and how its values cross to the engine.</summary>
internal abstract class ManagedType
{
    private static readonly ConcurrentDictionary<Type, ManagedType> _known = new();

    protected ManagedType(Type type)
    {
        Type = Nullable.GetUnderlyingType(type) ?? type;
        Name = Keys.NameOf(Type);
        Key = Keys.Of(Type);
        KeyVariant = Key;
        IsVague = Keys.IsVague(Type);
        Answers = Keys.Ancestry(Type).Where(ancestor => !Keys.IsVague(ancestor)).Select(Keys.Of).ToArray();
        Kind = GD.TypeToVariantType(Type);
    }

    /// <summary>For a nullable value type, the type inside.</summary>
    public Type Type { get; }

    public string Name { get; }

    public string Key { get; }

    /// <summary>The key, kept so that a look-up allocates nothing.</summary>
    public Variant KeyVariant { get; }

    public bool IsVague { get; }

    /// <summary>The keys that a value provided as this type answers, its own first.</summary>
    public string[] Answers { get; }

    /// <summary>Whether it is one of Godot's built-in types. A C# array isn't, since crossing would copy it.</summary>
    public bool IsBuiltin => Kind is not (Variant.Type.Nil or Variant.Type.Object) && !Type.IsArray;

    protected Variant.Type Kind { get; }

    public static ManagedType<T> Of<T>() => ManagedType<T>.Instance;

    public static ManagedType Of(Type type) => _known.GetOrAdd(
        type, static type => (ManagedType)Activator.CreateInstance(typeof(ManagedType<>).MakeGenericType(type))!);

    public string RequireKey() => IsVague
        ? throw new ArgumentException($"`{Type.Name}` identifies nothing. Use a more exact type, or pass a key.")
        : Key;

    /// <summary>A value of a built-in type, which shows the extension a collection's element types too.</summary>
    public Variant Sample() => Of(Type).ToVariant(Type == typeof(string) ? "" : Activator.CreateInstance(Type)!);

    /// <summary>
    /// A value given as this type, as Godot holds it; or null if it has to stay managed. A number behind an interface
    /// does, since it would come back as another type of number.
    /// </summary>
    public Variant? TryEncode(object value) => value switch
    {
        GodotObject engineObject => Variant.From(GodotObject.IsInstanceValid(engineObject) ? engineObject : null),
        Variant variant => Variant.CreateTakingOwnershipOfDisposableValue(variant.CopyNativeVariant()),
        _ when (IsBuiltin || IsVague) && Of(value.GetType()) is { IsBuiltin: true } type => type.ToVariant(value),
        _ => (Variant?)null,
    };

    public abstract Binding NewBinding(Need need, GodotObject owner);

    /// <summary>The <c>Get</c> of a provider of this type.</summary>
    public abstract Delegate GetterOf(object provider);

    public abstract object? Get(object provider);

    protected abstract Variant ToVariant(object value);

    /// <summary>Null if a built-in value doesn't fit without loss.</summary>
    protected internal abstract object? FromBuiltin(Variant variant);
}
