using System;
using System.Collections.Generic;
using System.Linq;
using Godot;
using Heirloom;

namespace Tests;

public partial class MemoryTest : Spec
{
    private partial class Visitor : Dependent { }

    /// <summary>A method of its own, so that no local of the test holds the value.</summary>
    private static WeakReference Lend(Action<Score> use)
    {
        var score = new Score(1);
        use(score);
        return new WeakReference(score);
    }

    private static long Allocated(Action work)
    {
        work();
        long before = GC.GetAllocatedBytesForCurrentThread();
        work();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    private void IsKeptUntilFreed(Action<Score> use)
    {
        WeakReference score = Lend(use);
        True(!IsCollected(score));
        FreeAll();
        True(IsCollected(score));
    }

    private void FreeAll() => Stage.GetChild(0).Free();

    public void A_freed_providers_value_is_collected() =>
        IsKeptUntilFreed(score => Enter(new Source<IScore>(score), new Needs<IScore>(), new Watcher<IScore>()));

    public void A_freed_nodes_default_is_collected() =>
        IsKeptUntilFreed(score => Enter(new Needs<IScore> { Defaults = new() { [typeof(IScore)] = () => score } }));

    public void A_freed_nodes_fake_is_collected() => IsKeptUntilFreed(score => Enter(new Node()).FakeDependency<IScore>(score));

    public void A_replaced_value_is_collected()
    {
        WeakReference old = Lend(score =>
        {
            Stage.Provide<IScore>(score);
            Enter(new Needs<IScore>());
        });
        Stage.Provide<IScore>(new Score(2));
        True(IsCollected(old));
    }

    public void A_freed_dependent_is_collected_while_its_provider_lives()
    {
        Node level = Enter(new Source<IScore>(new Score(1)));
        WeakReference Visit()
        {
            var coin = new Needs<IScore>();
            level.AddChild(coin);
            _ = coin.Value;
            coin.Free();
            return new WeakReference(coin);
        }
        True(IsCollected(Visit()));
    }

    /// <summary>The engine crashes if that happens while the main thread makes another instance.</summary>
    public void A_script_that_has_been_read_is_not_left_for_a_finalizer_to_free()
    {
        ulong Visit()
        {
            Node visitor = Enter(new Visitor());
            using Variant script = visitor.GetScript();
            visitor.Free();
            return script.AsGodotObject().GetInstanceId();
        }
        ulong script = Visit();
        IsCollected(new WeakReference(this));
        True(IsInstanceIdValid(script));
    }

    public void No_signal_is_left_holding_a_managed_delegate()
    {
        var coin = new Needs<IScore>();
        Node level = Enter(new Source<IScore>(new Score(1)), coin);
        int Delegates(GodotObject source) => source.GetSignalList()
            .SelectMany(signal => source.GetSignalConnectionList(signal["name"].AsString()))
            .Count(connection => connection["callable"].AsCallable().Delegate is not null);
        level.Connect(Node.SignalName.Renamed, Callable.From(() => { }));
        Equal((Delegates(level), Delegates(coin), Delegates(Stage.GetTree())), (1, 0, 0));
    }

    public void DependOn_allocates_nothing()
    {
        var (coin, counter) = (new Needs<IScore>(), new Needs<int>());
        Stage.Provide(3);
        Enter(new Source<IScore>(new Score(1)), coin, counter);
        Equal(Allocated(() => _ = coin.Value.Points + counter.Value), 0);
    }

    public void GetComponent_allocates_nothing()
    {
        Node entity = Enter(new Node(), new Hero());
        Equal(Allocated(() => _ = (entity.GetComponent<IHero>(), entity.GetComponent<Shield>(), entity.HasComponent<Hero>())), 0);
    }

    public void Many_dependents_each_read_their_own_answer()
    {
        var coins = Enumerable.Range(0, 600).Select(_ => new Needs<int>()).ToArray();
        for (int index = 0; index < coins.Length; index++)
        {
            coins[index].FakeDependency(index);
            Stage.AddChild(coins[index]);
        }
        Sequence(coins.Select(coin => coin.Value), Enumerable.Range(0, coins.Length).ToArray());
    }
}
