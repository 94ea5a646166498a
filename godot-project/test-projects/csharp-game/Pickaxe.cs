namespace Mine;

using Godot;

internal sealed partial class Pickaxe : Node { }
