using Heirloom;

namespace Arcade;

internal interface IPrices { }

internal sealed record Till(IPrices Prices);

/// <summary>A scene hosts it, and nothing provides what its service takes.</summary>
internal partial class ShopModule : HeirloomModule
{
    public ShopModule() => Godot.GD.PushError("The check made a module.");

    public static void Declare(ModuleBuilder module) => module.Provide<Till>().ExportToTree<Till>();
}
