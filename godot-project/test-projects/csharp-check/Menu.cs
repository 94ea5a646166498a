using Godot;

namespace Arcade;

internal partial class Menu : Node
{
    [Export] public PackedScene Next { get; set; } = null!;

    [Export] private PackedScene _prize = null!;

    private void Play() => GetTree().ChangeSceneToPacked(Next);

    private void OnWon()
    {
        Coin coin = _prize.Instantiate<Coin>();
        AddChild(coin);
    }
}
