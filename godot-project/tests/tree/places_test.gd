extends TreeCase
## An error carries the line of its variable, which is where a click on it in the editor leads.

const BASE := """extends Node
func shadow():
	var lives := 0
@export_custom(Heirloom.INJECT, "", 0)
var lives: int
@export_custom(Heirloom.INJECT, "optional, key=lives", 0) var spare: String
"""


func script_at(file: String, source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = source
	script.take_over_path("res://made/" + file)
	script.reload()
	return script


func assert_places(places: Array):
	var faults := engine_log.take_faults()
	assert_eq(
		faults.map(func(fault): return fault.get_slice("(res://made/", 1).rstrip(")")), places
	)


func test_a_missing_value_is_at_its_variable():
	add(stage, script_at("bäse.gd", BASE.replace("\n", "\r\n")).new())
	assert_places(["bäse.gd:5"])


func test_an_inherited_variable_is_in_its_base():
	if debug_only():
		return
	var base: Script = TreeCoin
	var line := base.source_code.get_slice("var score", 0).count("\n") + 1
	add(stage, script_at("leaf.gd", "extends TreeCoin").new())
	assert_contains(engine_log.take_faults()[0], ["(%s:%d)" % [base.resource_path, line]])


func test_of_two_variables_with_one_key_it_is_the_one_at_fault():
	Heirloom.provide(stage, 3, "lives")
	add(stage, script_at("two.gd", BASE).new())
	assert_places(["two.gd:6"])


func test_a_refused_marker_is_at_its_variable():
	var members := ["extends Node", marked("PROVIDE", "a: Resource"), "", inject("b: Resource")]
	add(stage, script_at("bad.gd", "\n".join(members)).new())
	assert_places(["bad.gd:2", "bad.gd:4"])


func test_a_long_wait_is_at_its_variable():
	set_setting("heirloom/stall_warning_seconds", 0.01)
	Heirloom.reserve(stage, "lives")
	add(stage, script_at("slow.gd", BASE).new())
	await seconds(0.1)
	await frames(2)
	assert_places(["slow.gd:5"])


func test_an_injected_objects_fault_is_in_its_own_script():
	Heirloom.inject(script_at("plain.gd", BASE.replace("Node", "RefCounted")).new(), stage)
	assert_places(["plain.gd:5"])
