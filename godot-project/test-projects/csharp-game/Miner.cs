namespace Mine;

using System.Collections.Generic;
using Godot;
using Heirloom;

internal sealed partial class Miner : Node, IDependent
{
    [Dependency] internal Cart Cart => this.DependOn<Cart>();

    [Dependency] private IMarket Market => this.DependOn<IMarket>();

    [Dependency] private Weather Weather => this.DependOn<Weather>();

    [Dependency] private Depth? Depth { get; set; }

    [Dependency] private Godot.Collections.Array<int> Veins => this.DependOn<Godot.Collections.Array<int>>();

    [Child] private List<Pickaxe> Tools { get; set; } = [];

    [Child] private Godot.Collections.Array<Pickaxe> Spares { get; set; } = [];

    public void Loaded() { }

    internal string Dig() =>
        $"{Weather} {Depth?.Metres} {Veins.Count} {Tools.Count} {Spares.Count} {Market.Price} {Cart.Worth}";
}
