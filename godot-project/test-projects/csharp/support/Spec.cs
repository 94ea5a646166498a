using System;
using System.Collections.Generic;
using System.Reflection;
using System.Threading.Tasks;
using Godot;

namespace Tests;

/// <summary>The base of the C# tests, each of which is a public method. The harness's TestCase judges them.</summary>
public partial class Spec : RefCounted
{
    private GodotObject _case;

    public bool IsDone { get; private set; }

    protected Node Stage => _case.Get("stage").As<Node>();

    public async void Start(GodotObject testCase, string method)
    {
        _case = testCase;
        try
        {
            MethodInfo test = GetType().GetMethod(method);
            await (test.Invoke(this, BindingFlags.DoNotWrapExceptions, null, null, null) as Task ?? Task.CompletedTask);
        }
        catch (Exception exception)
        {
            _case.Call("fail", exception.ToString());
        }
        IsDone = true;
    }

    protected void True(bool holds, [System.Runtime.CompilerServices.CallerArgumentExpression("holds")] string note = "") =>
        _case.Call("assert_true", holds, note);

    protected void Equal<T>(T actual, T expected) =>
        True(EqualityComparer<T>.Default.Equals(actual, expected), $"expected {expected}, got {actual}");

    protected void Same(object actual, object expected) =>
        True(ReferenceEquals(actual, expected), $"expected the same {expected}, got {actual}");

    protected void Sequence<T>(IEnumerable<T> actual, params T[] expected) =>
        Equal(string.Join(", ", actual), string.Join(", ", expected));

    protected void Throws<T>(Action action, params string[] fragments) where T : Exception
    {
        try
        {
            action();
            True(false, $"expected a {typeof(T).Name}");
        }
        catch (Exception exception)
        {
            True(exception.GetType() == typeof(T), $"expected a {typeof(T).Name}, got {exception}");
            _case.Call("assert_contains", exception.Message, fragments);
        }
    }

    protected void ExpectError(params string[] fragments) => _case.Call("expect_error", fragments);

    protected void ExpectWarning(params string[] fragments) => _case.Call("expect_warning", fragments);

    protected string Printed() => _case.Call("printed").AsString();

    protected void SetSetting(string name, Variant value) => _case.Call("set_setting", name, value);

    protected async Task Frames(int count = 2)
    {
        for (int frame = 0; frame < count; frame++)
        {
            await ToSignal(Stage.GetTree(), SceneTree.SignalName.ProcessFrame);
        }
    }

    protected static bool IsCollected(WeakReference reference)
    {
        for (int round = 0; round < 5 && reference.IsAlive; round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        return !reference.IsAlive;
    }

    /// <summary>Gives a node a name, if it has none, and children.</summary>
    protected static T With<T>(T node, params Node[] children) where T : Node
    {
        if (node.Name.IsEmpty)
        {
            node.Name = node.GetType().Name.Split('`')[0];
        }
        Array.ForEach(children, child => node.AddChild(With(child), forceReadableName: true));
        return node;
    }

    protected T Enter<T>(T node, params Node[] children) where T : Node
    {
        With(Stage, With(node, children));
        return node;
    }

    /// <summary>Builds a branch that stays outside the tree, and is freed after the test.</summary>
    protected T Outside<T>(T node, params Node[] children) where T : Node
    {
        _case.Call("autofree", node);
        return With(node, children);
    }

    protected static GodotObject New(string fixture) => GD.Load<GDScript>($"res://fixtures/{fixture}.gd").New().AsGodotObject();

    protected static Node NewNode(string fixture) => (Node)New(fixture);

    /// <summary>Calls the `Heirloom` class as GDScript does.</summary>
    protected static Variant Script(string method, params Variant[] arguments) =>
        ClassDB.ClassCallStatic("Heirloom", method, arguments);
}
