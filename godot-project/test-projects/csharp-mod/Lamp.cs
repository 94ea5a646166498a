using Godot;

namespace Mod;

[GlobalClass]
public partial class Lamp : Node { }
