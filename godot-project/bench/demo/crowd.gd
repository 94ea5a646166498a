extends Node
## An autoload that fills one of the demo's arenas with enemies, and times its frames.

const ENEMIES := 500
const TURNOVER := 10
const FRAMES := 60

var _scenes: Array[PackedScene] = []
var _enemies: Node


func _ready() -> void:
	await get_tree().process_frame
	var level: Level = get_tree().current_scene.get_node(^"Level")
	while not level.time.is_running():
		await get_tree().process_frame
	_enemies = level.arenas[0].enemies
	_scenes = level.layout.enemies.values()
	for i in ENEMIES:
		_spawn(i)
	for frame in FRAMES:
		await _time_frame("still", 0)
		await _time_frame("turnover", TURNOVER)
	if not _enemies.get_children().all(_is_moving):
		push_error("Expected that every enemy has loaded.")
	print("figure\tthe demo's frame, with 500 enemies\tstill\t\t\tms")
	print("figure\tthe same, as ten die and ten spawn\tturnover\t\t\tms")
	print("figure\tof which, freeing and spawning them\tspawning\t\t\tms")
	print("finished")
	# The release template logs errors of its own as containers are freed.
	Engine.print_error_messages = false
	# A sound that the mixer still holds at exit is reported as a leak.
	get_tree().current_scene.free()
	OS.delay_msec(300)
	await get_tree().process_frame
	get_tree().quit()


func _time_frame(measure: String, turnover: int) -> void:
	var start := Time.get_ticks_usec()
	for i in turnover:
		_enemies.get_child(0).free()
		_spawn(i)
	var spawned := Time.get_ticks_usec()
	await get_tree().process_frame
	print("sample\t%s\t%f" % [measure, (Time.get_ticks_usec() - start) / 1000.0])
	if turnover:
		print("sample\tspawning\t%f" % ((spawned - start) / 1000.0))


func _spawn(number: int) -> void:
	var enemy: Entity = _scenes[number % _scenes.size()].instantiate()
	enemy.position = Vector2(randf_range(-230, 230), randf_range(-200, 200))
	_enemies.add_child(enemy)


func _is_moving(enemy: Node) -> bool:
	return Heirloom.is_loaded(Heirloom.component(enemy, Mover))
