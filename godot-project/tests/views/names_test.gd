extends "view_case.gd"
## Members that share a name with one of Object's.


class Unnamed:
	var notification := "news"
	var call := 2
	var get := [3]
	var set := 4


func test_variables_named_like_methods_of_object_can_be_read():
	var band := KeepBand.new()
	var typed: KeepBandView = Heirloom.view(band)
	assert_eq([typed.notification, typed.call, typed.get], ["news", 2, [3]])
	assert_eq(typed[&"free"], true)
	assert_view_of(typed.set, band.units[0])
	var untyped = Heirloom.view(Unnamed.new())
	assert_eq([untyped.notification, untyped.call, untyped.get, untyped.set], ["news", 2, [3], 4])


func test_variables_named_like_methods_of_object_cannot_be_written():
	for original in [KeepBand.new(), Unnamed.new()]:
		Heirloom.view(original).call = 5
		expect_error(["can't set `call`"])
		assert_eq(original.call, 2)


func test_inferred_types_are_the_engines():
	var typed: KeepBandView = Heirloom.view(KeepBand.new())
	assert_eq(typed.plane, Projection.PLANE_FAR)


func test_the_instance_id_is_the_views_own_however_it_is_asked_for():
	state.action = state.get_instance_id
	var untyped = view
	var plain = Heirloom.view(stage)
	var ids := [view.get_instance_id(), untyped.get_instance_id(), view.call("get_instance_id")]
	for id in ids + [untyped.get_instance_id.call(), view.action.call()]:
		assert_same(instance_from_id(id), view)
	assert_same(instance_from_id(plain.get_instance_id()), plain)
