using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Godot;
using Heirloom;

namespace Tests;

public partial class ComponentsTest : Spec
{
    private interface IDamageable { }

    private partial class Health : Node, IComponent, IDamageable { }

    private partial class Armor : Node, IComponent, IDamageable { }

    private partial class Hitbox : Dependent
    {
        [Sibling] internal IDamageable Target { get; private set; }

        [Sibling(Optional = true)] internal Shield Shield { get; set; }

        [Ancestor] internal IHero Hero { get; set; }
    }

    private partial class Body : Dependent
    {
        [Child] internal Health Health { get; set; }

        [Child] internal IDamageable[] Array { get; set; }

        [Child] internal List<IDamageable> List { get; set; }

        [Child] internal IReadOnlyList<Armor> Armors { get; set; }

        [Child] internal Godot.Collections.Array<Health> Healths { get; set; }
    }

    private partial class Regeneration : Node, IComponent
    {
        public Health Health { get; set; }

        public Armor Private { get; private set; }

        [Export] public Armor Exported { get; set; }

        public Hero NotAComponent { get; set; }
    }

    private partial class Driver : Dependent
    {
        [Sibling(Key = "Motor")] internal Node Motor { get; set; }
    }

    private partial class Demanding : Node
    {
        internal Health[] Got { get; private set; }

        public override void _Ready() =>
            Got = new[] { GetParent().GetOrAddComponent<Health>(), GetParent().GetOrAddComponent<Health>() };
    }

    public void Siblings_and_ancestors_match_by_interface_in_any_order()
    {
        var (hitbox, health) = (new Hitbox(), new Health());
        var hero = Enter(new Hero(), With(new Node(), hitbox, health));
        Equal((hitbox.Target, hitbox.Shield, hitbox.Hero, hitbox.Loads), (health, null, hero, 1));
    }

    public void Arrays_and_lists_get_every_match_in_tree_order()
    {
        var (armor, health) = (new Armor(), new Health());
        var body = Enter(new Body(), armor, new Node(), health);
        Same(body.Health, health);
        Sequence<IDamageable>(body.Array, armor, health);
        Sequence<IDamageable>(body.List, armor, health);
        Sequence(body.Armors, armor);
        Sequence(body.Healths, health);
    }

    public void An_array_may_be_empty() => Equal(Enter(new Body(), new Health()).Armors.Count, 0);

    public void Adding_and_removing_a_component_changes_the_answer()
    {
        var (hitbox, shield) = (new Hitbox(), new Shield());
        var hero = Enter(new Hero(), hitbox, new Health());
        hero.AddChild(shield);
        Same(hitbox.Shield, shield);
        shield.Free();
        Same(hitbox.Shield, null);
    }

    public async Task A_missing_component_is_logged_at_the_end_of_the_frame()
    {
        Enter(new Hero(), new Hitbox());
        await Frames();
        ExpectError("/root/Stage/Hero/Hitbox", "`Target` needs a sibling", "IDamageable");
    }

    public void Two_matches_are_an_error_naming_both()
    {
        Enter(new Hero(), new Hitbox(), new Health(), new Armor());
        ExpectError("/root/Stage/Hero/Health", "/root/Stage/Hero/Armor");
    }

    public void In_an_IComponent_public_settable_components_are_siblings()
    {
        var (regeneration, health) = (new Regeneration(), new Health());
        Enter(new Node(), regeneration, health, new Armor(), new Hero());
        Equal((regeneration.Health, regeneration.Private, regeneration.Exported, regeneration.NotAComponent), (health, null, null, null));
    }

    public void One_entity_mixes_both_languages()
    {
        var (driver, motor, shield) = (new Driver(), NewNode("motor"), new Shield());
        Node car = Enter(new Node(), driver, motor, shield);
        Same(driver.Motor, motor);
        Same(motor.Get("shield").AsGodotObject(), shield);
        Same(car.GetComponent<Node>("Motor"), motor);
    }

    public void The_look_ups_match_classes_and_interfaces_in_and_out_of_the_tree()
    {
        var (armor, health) = (new Armor(), new Health());
        Node entity = Outside(new Node(), With(new Node(), new Shield()), armor, health);
        for (int round = 0; round < 2; round++)
        {
            Same(entity.GetComponent<Health>(), health);
            Same(entity.GetComponent<IDamageable>(), armor);
            Same(entity.GetComponent<Shield>(), null);
            Sequence<IDamageable>(entity.GetComponents<IDamageable>(), armor, health);
            Equal((entity.HasComponent<IDamageable>(), entity.HasComponent<Shield>()), (true, false));
            if (round == 0) Enter(entity);
        }
    }

    public void GetOrAddComponent_adds_one_that_is_named_and_owned()
    {
        Node entity = Enter(new Node());
        var health = entity.GetOrAddComponent<Health>();
        Equal((health.Name.ToString(), health.GetParent(), health.Owner), ("Health", entity, entity));
        Same(entity.GetOrAddComponent<IDamageable>(), health);
    }

    public void GetOrAddComponent_adds_just_one_while_the_entity_is_busy()
    {
        var demanding = new Demanding();
        Node entity = Enter(new Node(), demanding);
        Same(demanding.Got[0], demanding.Got[1]);
        Sequence(entity.GetComponents<Health>(), demanding.Got[0]);
    }

    public void GetOrAddComponent_needs_to_be_told_how_to_make_an_interface()
    {
        Throws<InvalidOperationException>(() => Stage.GetOrAddComponent<IDamageable>(), "IDamageable", "pass a function");
        True(Stage.GetOrAddComponent<IDamageable>(() => new Armor()) is Armor);
    }
}
