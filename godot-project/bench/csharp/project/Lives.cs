#nullable enable
using System;
using System.Diagnostics;
using Godot;
using Heirloom;

/// <summary>A node is made, enters the tree, uses a value once, and is freed. Collecting its garbage counts too.</summary>
internal static partial class Lives
{
    private const int Count = 200;
    private const int Rounds = 101;

    private sealed class Score
    {
        public static Score Instance { get; } = new();

        public int Points { get; set; }
    }

    private sealed partial class Level : Node, IProvider<Score>
    {
        public Score Get() => Score.Instance;

        public override void _Ready() => this.Provided();
    }

    private sealed partial class HandWired : Node2D
    {
        private Score? _score;

        public override void _Ready()
        {
            _score = Score.Instance;
            _score.Points++;
        }
    }

    private sealed partial class Asking : Node2D, IDependent
    {
        [Dependency] private Score Score => this.DependOn<Score>();

        public override void _Ready() => this.Depend();

        public void Loaded() => Score.Points++;
    }

    private sealed partial class Assigned : Node2D, IDependent
    {
        [Dependency] private Score Score { get; set; } = null!;

        public void Loaded() => Score.Points++;
    }

    public static void Compare(Node parent)
    {
        var level = new Level();
        parent.AddChild(level);
        (string Name, Func<Node> Make)[] kinds =
        [
            ("by hand", () => new HandWired()), ("DependOn and Depend()", () => new Asking()), ("a set property", () => new Assigned()),
        ];
        foreach ((string name, _) in kinds[1..])
        {
            Reading.Emit("ratio", $"C# dependent's whole life, with {name} ÷ wired by hand", $"life {name}", "life by hand", "<= 1.3", "ns");
        }
        for (var warmUp = Stopwatch.StartNew(); warmUp.Elapsed.TotalSeconds < 2;)
        {
            Array.ForEach(kinds, kind => Time(level, kind.Make));
        }
        for (int round = 0; round < Rounds; round++)
        {
            Array.ForEach(kinds, kind => Reading.Emit("sample", $"life {kind.Name}", Time(level, kind.Make)));
        }
    }

    private static double Time(Node level, Func<Node> make)
    {
        var nodes = new Node[Count];
        Score.Instance.Points = 0;
        long start = Stopwatch.GetTimestamp();
        for (int index = 0; index < Count; index++)
        {
            level.AddChild(nodes[index] = make());
        }
        for (int index = Count - 1; index >= 0; index--)
        {
            nodes[index].Free();
        }
        Array.Clear(nodes);
        GC.Collect(0);
        double nanoseconds = Stopwatch.GetElapsedTime(start).TotalNanoseconds / Count;
        return Score.Instance.Points == Count ? nanoseconds : throw new InvalidOperationException("A node didn't load.");
    }
}
