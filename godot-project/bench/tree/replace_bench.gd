extends "tree_case.gd"
## Replacing a value that one node uses. Its siblings use other values of the same provider.

const WeatherVane := preload("weather_vane.gd")
const CROWD := 20_000
const REPLACEMENTS := 100
const SAMPLES := 30
const ROUNDS := 2

var _wind := 0


func _rows() -> void:
	ratio("replace a value, among 20,000 others : none", "among %d" % CROWD, "among 0", "<= 1.5")


func _with_addon() -> void:
	for i in ROUNDS:
		for others: int in [0, CROWD]:
			await _measure(others)


func _measure(others: int) -> void:
	var parent := add_level(2)
	var level := parent.get_parent()
	Heirloom.provide(level, _wind, &"wind")
	var vane := WeatherVane.new()
	parent.add_child(vane)
	await populate(parent, others)
	for sample in SAMPLES:
		time("among %d" % others, REPLACEMENTS, _replace.bind(level))
	expect(vane.loads == 1 + SAMPLES * REPLACEMENTS, "every new value loads its user again")
	expect_uses(others)
	await free_levels()


func _replace(level: Node) -> void:
	for i in REPLACEMENTS:
		_wind += 1
		Heirloom.provide(level, _wind, &"wind")
