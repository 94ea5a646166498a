extends PartCase
## Scripts that extend HeirloomComponent.


func component(members: Array, base := "HeirloomComponent"):
	return probe("Part", members, base)


func test_components_find_each_other_without_markers():
	var move := PartMove.new()
	var snap := PartSnap.new()
	spawn([move, snap])
	assert_eq([move.snap, snap.move], [snap, move])


func test_an_unmarked_variable_is_inherited():
	var move = component([], "PartMove")
	var snap := PartSnap.new()
	spawn([move, snap])
	assert_eq([move.snap, snap.move], [snap, move])


func test_an_unmarked_component_gets_loaded():
	var part = component(
		["var grab: PartGrab", "var seen := []", "func _loaded(): seen.append(grab)"]
	)
	var grab := PartGrab.new()
	add(spawn([part]), grab)
	assert_eq(part.seen, [grab])


func test_an_unmarked_variable_is_required():
	spawn([named(PartMove.new(), "Move")])
	await frames()
	expect_error(["/root/Stage/Enemy/Move", "snap", "PartSnap"])


func test_exported_and_private_variables_are_left_alone():
	var part = component(["@export var chosen: PartGrab", "var _own: PartGrab"])
	spawn([part, PartGrab.new()])
	assert_eq([part.chosen, part.get("_own")], [null, null])
	assert_true(Heirloom.is_loaded(part))


func test_a_variable_of_another_class_is_left_alone():
	var part = component(["var health: PartHealth", "var timer: Timer"])
	spawn([part, new_health(), Timer.new()])
	assert_eq([part.health, part.timer], [null, null])


func test_a_script_that_is_not_a_component_needs_markers():
	var part = probe("Part", ["var grab: PartGrab"])
	spawn([part, PartGrab.new()])
	assert_null(part.grab)


func test_a_marker_takes_the_place_of_the_implied_one():
	var part = component([child("own: PartGrab"), sibling("move: PartMove", "optional")])
	var own = add(part, PartGrab.new())
	spawn([part, PartGrab.new()])
	assert_eq([part.own, part.move], [own, null])
