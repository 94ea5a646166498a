#nullable enable
namespace Heirloom.Interop;

using System;
using System.Linq;
using Godot;

/// <summary>A problem that the resolver has found, and what only C# can add to it.</summary>
/// <param name="Kind">A name of the extension's <c>ProblemKind</c>.</param>
/// <param name="Key">The key concerned, or empty.</param>
/// <param name="Message">The node's path, the cause and the remedy.</param>
internal sealed record Fault(string Kind, string Key, string Message)
{
    /// <summary>The resolver's remedies are in GDScript's terms. Both are shown: a provider may be in either.</summary>
    private static readonly (string GDScript, string CSharp)[] _terms =
    {
        ("`Heirloom.PROVIDE`", "`IProvider<T>` or `[Provide]`"),
        ("`Heirloom.provided`", "`this.Provided()`"),
        ("`Heirloom.provide`", "`this.Provide(value)`"),
        ("`Heirloom.SIBLING`", "`[Sibling]`"),
        ("`Heirloom.CHILD`", "`[Child]`"),
        ("`Heirloom.ANCESTOR`", "`[Ancestor]`"),
        ("`Heirloom.DESCENDANT`", "`[Descendant]`"),
        ("`Heirloom.give`", "`node.Give(value)`"),
        ("`TREE_EXPORTS`", "`ExportToTree`"),
        ("`early`", "`Early = true`"),
        ("`live`", "`Live = true`"),
        ("`path=", "`Path = \"…\"`"),
        ("`optional`", "`Optional = true`"),
        ("`Array[", "an array, `T[]`"),
        ("`view`", "`View = true`"),
        ("`key=", "`Key = \"…\"`"),
        (" PROVIDERS", "`Provide<T>()` in `Declare`"),
        (" IMPORTS", "`Import<T>()` in `Declare`"),
        (" EXPORTS", "`Export<T>()` in `Declare`"),
        (" TREE_EXPORTS", "`ExportToTree<T>()` in `Declare`"),
        ("HeirloomModule.with(", "`HeirloomModule.With`"),
        ("`with`", "`HeirloomModule.With`"),
        ("`inject`", "a parameter"),
        (" _init()", "the constructor"),
        (" register()", "`Register()`"),
        (" enable()", "`EnableAsync()`"),
        (" disable()", "`DisableAsync()`"),
        (" abort()", "`Abort()`"),
        ("start()`", "`StartAsync()`"),
        ("`enable_timeout`", "`EnableTimeout`"),
    };

    public static Fault? From(Variant packed) =>
        packed.VariantType == Variant.Type.PackedStringArray
        && packed.AsStringArray() is [var kind, var key, var message]
            ? new Fault(kind, key, message)
            : null;

    public static Node RequireNode(object dependent) => dependent as Node ?? throw NotANode(dependent);

    public static DependentNotAGodotNodeException NotANode(object dependent) => new(
        $"`{Keys.NameOf(dependent.GetType())}` is not a node, so it has no ancestors to answer it. Make it extend "
        + "`Node`, or have one fill it with `node.Inject(it)`.");

    public Exception ToException(Node node)
    {
        string message = Advise(node);
        return Kind switch
        {
            "Unanswered" when SupertypeHint(node) is not null => new DependentRequestedSubtypeException(message),
            "Unanswered" => new ProviderNotFoundException(message),
            "Unavailable" or "Refused" => new ProviderNotReadyException(message),
            _ => new InvalidOperationException(message),
        };
    }

    /// <summary>The message for the user.</summary>
    public string Advise(object dependent)
    {
        string? cause = Kind switch
        {
            "Unanswered" when dependent is Node node => SupertypeHint(node),
            "Mismatch" => Wiring.Of(dependent).RefusalOf(Key),
            _ => null,
        };
        int wish = Message.IndexOf("`, but ", StringComparison.Ordinal);
        if (cause is not null && wish >= 0)
        {
            int others = Message.IndexOf('\n', wish);
            return $"{Message[..wish]}`, but {cause}{(others < 0 ? "" : Message[others..])}";
        }
        return AddTerms(Message);
    }

    /// <summary>The message, with C#'s names for its GDScript terms, unless it has them already.</summary>
    public static string AddTerms(string message)
    {
        string[] used = _terms
            .Where(term => message.Contains(term.GDScript, StringComparison.Ordinal) && !message.Contains(term.CSharp, StringComparison.Ordinal))
            .Select(term => term.CSharp)
            .Distinct()
            .ToArray();
        return used.Length == 0 ? message : $"{message} (In C#: {string.Join(", ", used)}.)";
    }

    private string? SupertypeHint(Node node)
    {
        Type? wanted = Array.Find(Blueprint.Of(node.GetType()).Needs, it => it.Key == Key && it.Marker.Key is null)
            ?.Wanted.Type;
        if (wanted is null)
        {
            return null;
        }
        for (Node? ancestor = node.GetParent(); ancestor is not null; ancestor = ancestor.GetParent())
        {
            if (ancestor is IProviderNode
                && Array.Find(Blueprint.Of(ancestor.GetType()).Supplies, it => it.Type.Type.IsAssignableFrom(wanted))
                    is { Type: { } provided } && provided.Type != wanted)
            {
                string place = ancestor.IsInsideTree() ? ancestor.GetPath().ToString() : ancestor.GetType().Name;
                return $"{place} provides only its supertype `{provided.Name}`. Ask for that, or implement "
                    + $"`IProvider<{Keys.NameOf(wanted)}>` there too.";
            }
        }
        return null;
    }
}
