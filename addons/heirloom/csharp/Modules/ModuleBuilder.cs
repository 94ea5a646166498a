#nullable enable
namespace Heirloom;

using System;
using System.Collections.Generic;
using System.Linq;
using Godot;
using Heirloom.Interop;

/// <summary>
/// What a <see cref="HeirloomModule"/> imports, provides and exports. In each call, a <c>key</c> replaces the type. A
/// mistake doesn't throw: it is reported with the graph's other faults.
/// </summary>
public sealed class ModuleBuilder
{
    private readonly List<Resource> _imports = new();
    private readonly Dictionary<string, Func<Godot.Collections.Dictionary>> _providers = new();
    private readonly List<string> _exports = new();
    private readonly List<string> _treeExports = new();

    internal ModuleBuilder() { }

    internal List<string> Problems { get; } = new();

    /// <summary>Has that module start first, and sees its exports.</summary>
    public ModuleBuilder Import<TModule>() where TModule : HeirloomModule =>
        Attempt("an import", () => _imports.Add(ModuleClass.ScriptOf(typeof(TModule))));

    /// <inheritdoc cref="Import{TModule}"/>
    /// <param name="path">The path of a module's script, in either language.</param>
    public ModuleBuilder Import(string path) => Attempt("an import", () => _imports.Add(
        (ResourceLoader.Exists(path) ? ResourceLoader.Load(path) : null)
        ?? throw new ArgumentException($"`{path}` can't be loaded. Give the path of a module's script.")));

    /// <inheritdoc cref="Import{TModule}"/>
    /// <param name="imported">A module's script, or a result of <c>HeirloomModule.With</c>.</param>
    public ModuleBuilder Import(Resource imported) =>
        Attempt("an import", () => _imports.Add(imported ?? throw new ArgumentException("It is null. Give a module.")));

    /// <summary>
    /// Builds the class when it is first needed, with the constructor that has the most parameters. Each parameter's
    /// type is a key to inject, unless a <see cref="DependencyAttribute"/> on it names another. One with a default value
    /// keeps that if nothing provides its key.
    /// </summary>
    public ModuleBuilder Provide<TService>(string? key = null) where TService : class => Provide<TService, TService>(key);

    /// <inheritdoc cref="Provide{TService}"/>
    public ModuleBuilder Provide<TKey, TService>(string? key = null) where TService : class, TKey =>
        Add<TKey>(key, type => Recipe.OfClass(type, typeof(TService)).Describe);

    /// <summary>
    /// Calls a function, which returns the value or a task of it. Its parameters are injected as a constructor's are,
    /// and a <c>CancellationToken</c> among them is cancelled if the host stops waiting.
    /// </summary>
    public ModuleBuilder ProvideFrom<TKey>(Delegate factory, string? key = null) =>
        Add<TKey>(key, type => Recipe.OfFactory(type, factory).Describe);

    /// <summary>Provides that very value, which the host never disposes of.</summary>
    public ModuleBuilder ProvideValue<TKey>(TKey value, string? key = null) =>
        Add<TKey>(key, type => Recipe.OfValue(type, value));

    /// <summary>Provides the value of another key.</summary>
    public ModuleBuilder ProvideExisting<TKey, TExisting>(string? key = null, string? existingKey = null)
        where TExisting : TKey => Add<TKey>(key, _ =>
        {
            string existing = ManagedType.Of<TExisting>().KeyOr(existingKey);
            Services.Want([existing]);
            return () => new() { ["use_existing"] = existing };
        });

    /// <summary>Lets importers see a key that the module provides or imports.</summary>
    public ModuleBuilder Export<TKey>() => Attempt("an export", () => Export(ManagedType.Of<TKey>().RequireKey()));

    /// <inheritdoc cref="Export{TKey}"/>
    public ModuleBuilder Export(string key) => Attempt("an export", () => _exports.Add(key ?? ""));

    /// <summary>Lets nodes see a key that the module provides or imports.</summary>
    public ModuleBuilder ExportToTree<TKey>() =>
        Attempt("a tree export", () => ExportToTree(ManagedType.Of<TKey>().RequireKey()));

    /// <inheritdoc cref="ExportToTree{TKey}"/>
    public ModuleBuilder ExportToTree(string key) => Attempt("a tree export", () => _treeExports.Add(key ?? ""));

    /// <summary>In the form of a GDScript module's members.</summary>
    internal Godot.Collections.Dictionary Describe()
    {
        using Variant imports = Native.ArrayOf(_imports.Select(it => Variant.From(it)));
        using Variant providers = DescribeProviders();
        return new()
        {
            ["IMPORTS"] = imports,
            ["PROVIDERS"] = providers,
            ["EXPORTS"] = _exports.ToArray(),
            ["TREE_EXPORTS"] = _treeExports.ToArray(),
            ["problems"] = Problems.ToArray(),
        };
    }

    internal Variant DescribeReplacements()
    {
        if (_imports.Count + _exports.Count + _treeExports.Count > 0)
        {
            Problems.Add("it declares imports or exports, but can only replace providers. Declare those in a module.");
        }
        return Problems.Count == 0
            ? DescribeProviders()
            : throw new ArgumentException($"In `With`, {string.Join(" Also, ", Problems)}");
    }

    private Variant DescribeProviders()
    {
        var providers = new Godot.Collections.Dictionary();
        foreach ((string key, Func<Godot.Collections.Dictionary> describe) in _providers)
        {
            using Variant entry = Native.Consume(describe());
            providers[key] = entry;
        }
        return Native.Consume(providers);
    }

    private ModuleBuilder Add<TKey>(string? key, Func<ManagedType, Func<Godot.Collections.Dictionary>> read)
    {
        ManagedType type = ManagedType.Of<TKey>();
        return Attempt($"the provider of `{key ?? type.Key}`", () =>
        {
            // With an entry for the key, its users aren't reported as well.
            key = type.KeyOr(key);
            if (!_providers.TryAdd(key, Recipe.Malformed))
            {
                throw new ArgumentException("It is declared twice. Keep one, or replace it with `HeirloomModule.With`.");
            }
            _providers[key] = read(type);
        });
    }

    private ModuleBuilder Attempt(string what, Action declare)
    {
        try
        {
            declare();
        }
        catch (ArgumentException exception)
        {
            Problems.Add($"{what} is malformed. {exception.Message}");
        }
        return this;
    }
}
