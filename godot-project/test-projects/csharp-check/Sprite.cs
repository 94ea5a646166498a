using Godot;

namespace Arcade;

internal interface ISprite { }

internal partial class Sprite : Node, ISprite { }
