using Godot;
using Heirloom;

namespace Tests;

/// <summary>Loading a resource pack replaces the engine's list of global classes with the pack's.</summary>
public partial class PacksTest : Spec
{
    private partial class Modded : Dependent
    {
        [Dependency(Key = "PackedLamp")] internal GodotObject Lamp { get; set; }

        [Child(Key = "PackedBulb")] internal Node Bulb { get; set; }

        [Child(Key = "Motor")] internal Node Motor { get; set; }

        [Dependency] internal Lantern Lantern { get; set; }
    }

    private static GodotObject LoadClass(string name, string extends)
    {
        GD.Load<GDScript>("res://harness/test_packs.gd").Call("load_class", name, extends);
        return GD.Load<GDScript>($"res://mods/{name.ToSnakeCase()}.gd").New().AsGodotObject();
    }

    public void The_games_and_the_packs_classes_all_work_after_two_packs()
    {
        (GodotObject lamp, var bulb) = (LoadClass("PackedLamp", "RefCounted"), (Node)LoadClass("PackedBulb", "Node"));
        (var lantern, var wallet, var shield, Node motor) = (new Lantern(), new Wallet(), new Shield(), NewNode("motor"));
        Script("provide", Stage, lamp);
        Script("provide", Stage, lantern);
        Stage.Provide(wallet);
        Modded modded = Enter(new Modded(), bulb, motor, shield);
        Equal((modded.Lamp, modded.Bulb, modded.Motor, modded.Lantern), (lamp, bulb, motor, lantern));
        Same(motor.Get("shield").AsGodotObject(), shield);
        Same(Enter(NewNode("customer")).Get("wallet").AsGodotObject(), wallet);
        Same(Script("component", modded, "Shield").AsGodotObject(), shield);
        Same(modded.GetComponent<Node>("PackedBulb"), bulb);
    }

    public void A_CSharp_class_is_still_told_from_its_GDScript_namesake()
    {
        LoadClass("PackedWick", "RefCounted");
        Stage.Provide(new global::Motor());
        Equal((Stage.FindDependency<object>("Motor"), Enter(new Needs<global::Motor>()).Loads), (null, 1));
        Equal(Script("find", Stage.GetChild(0), "Motor").VariantType, Variant.Type.Nil);
    }
}
