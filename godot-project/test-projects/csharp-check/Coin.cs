using Godot;
using Heirloom;

namespace Arcade;

internal partial class Coin : Node, IDependent
{
    [Dependency] private IScore Score => this.DependOn<IScore>();

    [Child] private ISprite Sprite { get; set; } = null!;

    public override void _Ready() => this.Depend();

    public void Loaded() { }
}
