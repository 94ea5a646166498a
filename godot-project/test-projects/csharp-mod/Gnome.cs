using Godot;
using Heirloom;

namespace Mod;

public partial class Gnome : Node, IDependent
{
    [Dependency] private Mine.IMarket Market => this.DependOn<Mine.IMarket>();

    [Child] private Lamp Lamp { get; set; }

    public void Loaded() => GD.Print($"The gnome sells his {Lamp.Name} for {Market.Price}.");
}
