namespace Mine;

using System;
using System.Threading.Tasks;
using Godot;
using Heirloom;
using Microsoft.Extensions.DependencyInjection;

internal enum Weather { Dry, Wet }

internal readonly record struct Depth(int Metres);

/// <summary>Plays the game, and prints what came of it for the suite to read.</summary>
internal sealed partial class Quarry : Node, IProvider<Weather>, IProvider<Depth>, IProvider<Godot.Collections.Array<int>>
{
    private readonly ServiceProvider _services = new ServiceCollection()
        .AddSingleton<IMarket>(_ => new Market(5))
        .AddSingleton<Cart>(_ => throw new InvalidOperationException("The module's cart is nearer, so this one is never made."))
        .BuildServiceProvider();

    private readonly Godot.Collections.Array<int> _veins = [1, 2];

    Weather IProvider<Weather>.Get() => Weather.Wet;

    Depth IProvider<Depth>.Get() => new(30);

    Godot.Collections.Array<int> IProvider<Godot.Collections.Array<int>>.Get() => _veins;

    public override void _EnterTree() => this.ProvideServices(_services);

    public override async void _Ready()
    {
        this.Provided();
        Miner miner = GetNode<Miner>("Host/Miner");
        await miner.UntilLoaded().ConfigureAwait(true);
        if (OS.GetCmdlineUserArgs() is [string mod])
        {
            miner.AddChild(Mods.Load(mod));
        }
        (string day, Cart cart) = (miner.Dig(), miner.Cart);
        var host = new ModuleHost(GetNode("Host"));
        await host.StopAsync().ConfigureAwait(true);
        GD.Print($"Played: {day}, parked: {cart.IsParked}");
        // Quitting must stop a running host too.
        await host.StartAsync().ConfigureAwait(true);
        GetTree().Quit();
    }

    protected override void Dispose(bool disposing)
    {
        if (disposing)
        {
            _services.Dispose();
        }
        base.Dispose(disposing);
    }
}
