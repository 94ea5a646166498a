using Godot;
using Godot.Collections;

namespace Tests;

public partial class ViewsTest : Spec
{
    private partial class Coffer : RefCounted
    {
        [Export] public int Coins { get; set; } = 3;

        public static string[] _const_methods() => new[] { nameof(Count) };

        public int Count() => Coins;
    }

    private partial class Vault : Coffer
    {
        private int _secret = 7;

        [Signal] public delegate void OpenedEventHandler(RefCounted inner);

        public Coffer Inner { get; set; }

        public Array Shelves { get; } = new();

        public long Now => (long)Time.GetTicksUsec();

        public static new Array<StringName> _const_methods() => new() { nameof(Find), nameof(Skim) };

        public Coffer Find() => Inner;

        public int Skim() => --Coins;

        public void Spend() => Coins -= _secret;
    }

    private static GodotObject View(GodotObject original) => Script("view", original).AsGodotObject();

    public void Reads_of_a_CSharp_object_are_live_and_deep()
    {
        var vault = new Vault { Inner = new Coffer() };
        GodotObject view = View(vault);
        vault.Coins = 4;
        vault.Shelves.Add(vault.Inner);
        Equal(view.Get("Coins").AsInt32(), 4);
        Same(view.Get("Inner").AsGodotObject(), View(vault.Inner));
        Same(view.Get("Shelves").AsGodotArray()[0].AsGodotObject(), View(vault.Inner));
        Equal(view.Get("_secret").VariantType, Variant.Type.Nil);
    }

    public void A_write_to_a_CSharp_object_is_refused()
    {
        var vault = new Vault();
        View(vault).Set("Coins", 0);
        ExpectError("`Coins`", "read-only view");
        Equal(vault.Coins, 3);
    }

    public void The_const_methods_of_a_CSharp_class_and_its_bases_can_be_called()
    {
        var vault = new Vault { Inner = new Coffer() };
        Equal(View(vault).Call("Count").AsInt32(), 3);
        Same(View(vault).Call("Find").AsGodotObject(), View(vault.Inner));
    }

    public void Any_other_CSharp_method_is_refused()
    {
        var vault = new Vault();
        View(vault).Call("Spend");
        ExpectError("`Spend()`", "not a const method");
        Equal(vault.Coins, 3);
    }

    public void A_const_CSharp_method_that_changes_an_exported_member_is_an_error()
    {
        Equal(View(new Vault()).Call("Skim").AsInt32(), 2);
        ExpectError("`Skim()`", "changed `Coins`");
    }

    public void A_CSharp_signal_is_heard_through_a_view_with_viewed_arguments()
    {
        var vault = new Vault { Inner = new Coffer() };
        GodotObject heard = null;
        View(vault).Connect("Opened", Callable.From<GodotObject>(inner => heard = inner));
        vault.EmitSignal(Vault.SignalName.Opened, vault.Inner);
        Same(heard, View(vault.Inner));
    }

    public void An_engine_signal_is_heard_from_CSharp_as_a_Signal()
    {
        Node node = Enter(new Node());
        int renames = 0;
        Signal renamed = View(node).Get("renamed").AsSignal();
        renamed.Owner.Connect(renamed.Name, Callable.From(() => { renames++; }));
        node.Name = "Other";
        Equal(renames, 1);
    }
}
