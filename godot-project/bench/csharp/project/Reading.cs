#nullable enable
using System;
using System.Diagnostics;
using System.Linq;
using Godot;
using Heirloom;

/// <summary>Prints the rows and samples that scripts/bench reads.</summary>
public partial class Reading : Node
{
    // A sample is far shorter than a time slice, so that other processes slow neither side.
    private const int Reads = 5_000;
    private const int Rounds = 201;

    private readonly Level _level = new();

    private interface IScore { int Points { get; } }

    private sealed record Score(int Points) : IScore;

    private sealed record Settings;

    private sealed record Audio;

    private sealed partial class Level : Node, IProvider<IScore>, IProvider<Settings>, IProvider<Audio>
    {
        private readonly (Score, Settings, Audio) _values = (new(1), new(), new());

        IScore IProvider<IScore>.Get() => _values.Item1;

        Settings IProvider<Settings>.Get() => _values.Item2;

        Audio IProvider<Audio>.Get() => _values.Item3;

        public override void _Ready() => this.Provided();
    }

    /// <summary>The dependency that is read is the last of three, which is the slowest for Heirloom to find.</summary>
    private sealed partial class Coin : Node2D, IDependent
    {
        [Dependency] internal Settings Settings => this.DependOn<Settings>();

        [Dependency] internal Audio Audio => this.DependOn<Audio>();

        [Dependency] internal IScore Score => this.DependOn<IScore>();

        internal IScore BaselineScore => Baseline.Read<IScore>(this);

        public override void _Ready() => this.Depend();

        public void Loaded() { }
    }

    public override void _Ready() => Callable.From(Run).CallDeferred();

    private void Run()
    {
        AddChild(_level);
        Coin[] coins = Enumerable.Range(0, 1000).Select(_ => AddCoin()).ToArray();
        Compare("one node", Enumerable.Repeat(coins[0], coins.Length).ToArray());
        Compare("1,000 nodes in turn", coins);
        CountBytes("DependOn<T>()", () => ReadAll(coins));
        CountBytes("GetComponent<T>(), repeated", () => FindLevel(1000));
        Array.ForEach(coins, coin => coin.Free());
        Lives.Compare(this);
        GD.Print("finished");
        GetTree().Quit();
    }

    private Coin AddCoin()
    {
        var coin = new Coin();
        _level.AddChild(coin);
        Baseline.Bind<Settings>(coin, _level);
        Baseline.Bind<Audio>(coin, _level);
        Baseline.Bind<IScore>(coin, _level);
        return coin;
    }

    private static void Compare(string name, Coin[] coins)
    {
        Emit("ratio", $"C# DependOn<T>(), {name} ÷ GoDotDep's look-ups", $"depend_on {name}", $"baseline {name}", "<= 0.5", "ns");
        // The runtime compiles a method's final code in the background, once it has been hot for a while.
        for (var warmUp = Stopwatch.StartNew(); warmUp.Elapsed.TotalSeconds < 1;)
        {
            Time(ReadAll, coins);
            Time(ReadAllBaseline, coins);
        }
        for (int round = 0; round < Rounds; round++)
        {
            Emit("sample", $"depend_on {name}", Time(ReadAll, coins));
            Emit("sample", $"baseline {name}", Time(ReadAllBaseline, coins));
        }
    }

    private static double Time(Func<Coin[], int> read, Coin[] coins)
    {
        int points = 0;
        long start = Stopwatch.GetTimestamp();
        for (int done = 0; done < Reads; done += coins.Length)
        {
            points += read(coins);
        }
        double nanoseconds = Stopwatch.GetElapsedTime(start).TotalNanoseconds / Reads;
        return points == Reads ? nanoseconds : throw new InvalidOperationException("A read gave the wrong value.");
    }

    private static int ReadAll(Coin[] coins)
    {
        int points = 0;
        foreach (Coin coin in coins)
        {
            points += coin.Score.Points;
        }
        return points;
    }

    private static int ReadAllBaseline(Coin[] coins)
    {
        int points = 0;
        foreach (Coin coin in coins)
        {
            points += coin.BaselineScore.Points;
        }
        return points;
    }

    private int FindLevel(int times)
    {
        int found = 0;
        for (int time = 0; time < times; time++)
        {
            found += this.GetComponent<Level>() == _level ? 1 : 0;
        }
        return found;
    }

    /// <summary><paramref name="work"/> makes 1,000 calls, and counts those that gave the right value.</summary>
    private static void CountBytes(string name, Func<int> work)
    {
        work();
        long before = GC.GetAllocatedBytesForCurrentThread();
        int right = work();
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        Emit("figure", $"C# {name}: allocated by 1,000 calls", name, "", "<= 0", "B");
        Emit("sample", name, right == 1000 ? bytes : throw new InvalidOperationException("A call gave the wrong value."));
    }

    internal static void Emit(params object[] fields) =>
        GD.Print(string.Join('\t', fields.Select(field => FormattableString.Invariant($"{field}"))));
}
