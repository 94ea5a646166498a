using Godot;
using Heirloom;

namespace Arcade;

internal interface IScore { }

internal partial class Level : Node, IProvider<IScore>
{
    public Level() => GD.PushError("The check made an instance.");

    public IScore Get() => throw new System.NotSupportedException();

    public override void _Ready() => this.Provided();
}
