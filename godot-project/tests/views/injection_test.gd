extends "view_case.gd"


class Tooltip:
	extends Node
	@export_custom(Heirloom.INJECT, "", 0) var state: KeepStateView


class UnitCard:
	extends Node
	@export_custom(Heirloom.INJECT, "", 0) var unit: KeepUnitView


class UntypedTooltip:
	extends Node
	@export_custom(Heirloom.INJECT, "view, key=KeepState", 0) var state


class Rules:
	extends Node
	@export_custom(Heirloom.INJECT, "", 0) var state: KeepState


class Sly:
	extends Node
	@export_custom(Heirloom.INJECT, "key=castle", 0) var state


class Confused:
	extends Node
	@export_custom(Heirloom.INJECT, "view", 0) var state: KeepState


class Stepper:
	extends Node
	@export_custom(Heirloom.INJECT, "key=KeepState", 0) var guard: HeirloomGuard


class Sharer:
	extends Node
	@export_custom(Heirloom.PROVIDE, "view, key=shared", 0) var unit := KeepUnit.new()


class Warden:
	extends Node
	@export_custom(Heirloom.PROVIDE, "key=KeepUnit", 0) var guard := HeirloomGuard.of(KeepUnit.new())


var hud: Node


func before_each():
	super()
	hud = add(Node.new(), stage)


func add(node, parent = hud):
	parent.add_child(node)
	return node


func test_a_typed_view_variable_is_answered_by_a_provider_of_its_class():
	Heirloom.provide(stage, state)
	assert_same(add(Tooltip.new()).state, view)


func test_a_provider_of_a_subclass_answers_a_view_variable():
	Heirloom.provide(stage, KeepArcher.new())
	assert_true(add(UnitCard.new()).unit is KeepArcherView)


func test_the_view_option_gives_an_untyped_variable_a_view():
	Heirloom.provide(stage, state)
	assert_same(add(UntypedTooltip.new()).state, view)


func test_the_view_option_on_a_variable_of_the_originals_class_is_an_error():
	Heirloom.provide(stage, state)
	assert_null(add(Confused.new()).state)
	expect_error(["state", "KeepStateView"])


func test_the_view_option_on_a_provided_variable_provides_a_view():
	var sharer = add(Sharer.new())
	assert_view_of(Heirloom.find(add(Node.new(), sharer), "shared"), sharer.unit)


func test_find_gives_a_view_for_a_views_class():
	Heirloom.provide(stage, state)
	assert_same(Heirloom.find(hud, KeepStateView), view)


func test_a_new_value_replaces_the_injected_view():
	Heirloom.provide(stage, unit)
	var card = add(UnitCard.new())
	var recruit := state.hire("Bo")
	Heirloom.provide(stage, recruit)
	assert_view_of(card.unit, recruit)


func test_a_provided_view_answers_a_view_variable():
	Heirloom.provide(stage, view)
	assert_same(add(Tooltip.new()).state, view)


func test_below_a_restriction_views_are_given():
	Heirloom.provide(stage, state)
	Heirloom.restrict(hud, KeepState)
	assert_same(add(Tooltip.new()).state, view)
	assert_same(add(UntypedTooltip.new()).state, view)


func test_below_a_restriction_asking_for_the_original_is_an_error():
	Heirloom.provide(stage, state)
	Heirloom.restrict(hud, KeepState)
	assert_null(add(Rules.new(), add(Node.new())).state)
	expect_error(["state", "KeepState", str(hud.get_path()), "view"])


func test_a_restriction_holds_for_every_key_of_the_value():
	Heirloom.provide(stage, state)
	Heirloom.provide(stage, state, "castle")
	Heirloom.restrict(hud, KeepState)
	assert_null(add(Sly.new()).state)
	expect_error(["castle", "view"])


func test_a_restriction_binds_find():
	Heirloom.provide(stage, state)
	Heirloom.restrict(hud, KeepState)
	assert_null(Heirloom.find(add(Node.new()), KeepState))
	expect_error(["KeepState", "view"])


func test_a_restriction_binds_inject():
	Heirloom.provide(stage, state)
	Heirloom.restrict(hud, KeepState)
	var rules = autofree(Rules.new())
	assert_false(Heirloom.inject(rules, add(Node.new())))
	expect_error(["KeepState", "view"])


func test_a_restriction_leaves_the_node_itself_and_others_alone():
	Heirloom.provide(stage, state)
	Heirloom.restrict(hud, KeepState)
	assert_same(Heirloom.find(hud, KeepState), state)
	assert_same(add(Rules.new(), stage).state, state)


func test_a_late_restriction_takes_the_original_away():
	Heirloom.provide(stage, state)
	var rules = add(Rules.new())
	Heirloom.restrict(hud, KeepState)
	expect_error(["KeepState", "view"])
	assert_null(rules.state)


func test_a_guard_in_its_objects_place_answers_a_view_variable():
	var guard := HeirloomGuard.of(state)
	Heirloom.provide(stage, guard, KeepState)
	assert_same(add(Tooltip.new()).state, view)
	assert_same(add(Stepper.new()).guard, guard)


func test_a_guard_provided_with_no_key_answers_a_view_variable():
	Heirloom.provide(stage, HeirloomGuard.of(state))
	assert_same(add(Tooltip.new()).state, view)


func test_a_guard_in_a_provided_variable_answers_a_view_variable():
	var warden = add(Warden.new())
	assert_same(add(UnitCard.new(), warden).unit, warden.guard.read())


func test_a_guard_never_gives_its_object_by_injection():
	Heirloom.provide(stage, HeirloomGuard.of(state), KeepState)
	assert_null(add(Rules.new()).state)
	expect_error(["KeepState", "HeirloomGuard"])


func test_below_a_restriction_the_guard_is_withheld_too():
	Heirloom.provide(stage, HeirloomGuard.of(state), KeepState)
	Heirloom.restrict(hud, KeepState)
	assert_same(add(Tooltip.new()).state, view)
	assert_null(add(Stepper.new()).guard)
	expect_error(["KeepState", "view"])


func test_guards_of_different_classes_can_share_a_provider():
	Heirloom.provide(stage, HeirloomGuard.of(state))
	Heirloom.provide(stage, HeirloomGuard.of(unit))
	assert_same(add(Tooltip.new()).state, view)
	assert_view_of(add(UnitCard.new()).unit, unit)
