using Heirloom;

namespace Arcade;

internal sealed record Hen(Egg Egg);

internal sealed record Egg(Hen Hen);

/// <summary>No scene hosts it.</summary>
internal partial class LoopModule : HeirloomModule
{
    public static void Declare(ModuleBuilder module) => module.Provide<Hen>().Provide<Egg>().Export<Hen>();
}
