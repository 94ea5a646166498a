using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Godot;
using Heirloom;

namespace Tests;

/// <summary>What a class with no <c>Unloaded()</c> provides and listens to, as its node comes and goes.</summary>
public partial class ReloadingTest : Spec
{
    private partial class Doubler : Dependent, IProvider<IScore>
    {
        private IScore _doubled;

        public Doubler() => OnLoaded = () =>
        {
            _doubled = new Score(Base.Points * 2);
            this.Provided();
        };

        [Dependency] private Score Base => this.DependOn<Score>();

        public IScore Get() => _doubled;
    }

    private partial class Counter : Node
    {
        [Child] private List<IHero> Heroes { get; set; }

        [Provide(Key = "heroes")] private int Count { get; set; }

        internal int Loads { get; private set; }

        private void Loaded() => (Count, Loads) = (Heroes.Count, Loads + 1);
    }

    private sealed class Bell
    {
        public event Action Rang;

        public int Listeners => Rang?.GetInvocationList().Length ?? 0;
    }

    private partial class Sleeper : Node, IDependent
    {
        internal Task Pause { get; set; } = Task.CompletedTask;

        [Dependency] private Bell Bell => this.DependOn<Bell>();

        public void Loaded() => _ = ListenAfterPause();

        private async Task ListenAfterPause()
        {
            await Pause;
            this.Listen(() => Bell.Rang += Wake, () => Bell.Rang -= Wake);
        }

        private void Wake() { }
    }

    public void A_provider_is_loaded_again_only_when_its_values_change()
    {
        var (doubler, coin) = (new Doubler(), new Needs<IScore>());
        Node level = Enter(new Node());
        level.Provide(new Score(1));
        With(level, With(doubler, coin));
        level.Provide(new Score(2));
        Equal((coin.Value.Points, doubler.Loads, coin.Loads), (4, 2, 1));
        level.RemoveChild(doubler);
        level.AddChild(doubler);
        Equal((coin.Value.Points, doubler.Loads, coin.IsLoaded()), (4, 2, true));
        doubler.Reparent(Enter(new Source<Score>(new Score(5))));
        Equal((coin.Value.Points, doubler.Loads), (10, 3));
    }

    public void A_node_that_provides_by_a_call_is_loaded_again_too()
    {
        var node = new Needs<Score>();
        node.OnLoaded = () => node.Provide(node.Value.Points * 2, "doubled");
        Stage.Provide(new Score(1));
        Node below = Enter(node, new Node()).GetChild(0);
        Stage.Provide(new Score(2));
        Equal(below.FindDependency<int>("doubled"), 4);
    }

    public async Task A_provided_property_follows_the_components_that_it_is_made_from()
    {
        var hero = new Hero();
        Counter counter = Enter(new Counter(), hero);
        counter.Reparent(Enter(new Node()));
        Equal(counter.Loads, 1);
        counter.AddChild(new Hero());
        await Frames();
        Equal(hero.FindDependency<int>("heroes"), 2);
    }

    public void Freeing_a_node_outside_the_tree_ends_its_subscriptions_at_once()
    {
        var (bell, sleeper) = (new Bell(), new Sleeper());
        sleeper.FakeDependency(bell);
        sleeper.Depend();
        sleeper.Depend();
        Equal(bell.Listeners, 1);
        sleeper.Free();
        Equal(bell.Listeners, 0);
    }

    public void A_node_that_loaded_outside_the_tree_listens_once_inside()
    {
        var (bell, sleeper) = (new Bell(), new Sleeper());
        sleeper.FakeDependency(bell);
        sleeper.Depend();
        Enter(sleeper);
        Equal(bell.Listeners, 1);
        Stage.RemoveChild(Outside(sleeper));
        Equal(bell.Listeners, 0);
    }

    public async Task A_Listen_after_an_await_counts_only_while_its_loading_lasts()
    {
        var (bell, pause) = (new Bell(), new TaskCompletionSource());
        Stage.Provide(bell);
        Sleeper Paused() => Enter(new Sleeper { Pause = pause.Task });
        var (left, freed, back, twice) = (Paused(), Paused(), Paused(), Enter(new Sleeper()));
        Stage.RemoveChild(left);
        freed.Free();
        twice.Pause = pause.Task;
        foreach (Sleeper moved in new[] { back, twice })
        {
            moved.Reparent(Enter(new Node()));
            moved.Depend();
        }
        pause.SetResult();
        await Frames();
        Equal(bell.Listeners, 2);
        Stage.AddChild(left);
        Equal(bell.Listeners, 3);
    }

    public void A_pooled_node_keeps_what_it_listens_to_before_it_comes_back()
    {
        var (bell, other) = (new Bell(), new Bell());
        Stage.Provide(bell);
        Sleeper sleeper = Enter(new Sleeper());
        Stage.RemoveChild(sleeper);
        static void Hear() { }
        sleeper.Listen(() => other.Rang += Hear, () => other.Rang -= Hear);
        Stage.AddChild(sleeper);
        Equal((bell.Listeners, other.Listeners), (1, 1));
    }
}
