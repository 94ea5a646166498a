class_name Level
extends Node
## Runs one round, and provides late: its layout comes from a background load.

## Emitted when time is up, with the points of each team by its title.
signal finished(points: Dictionary[String, int])

@export_file("*.tres") var layout_path := ""
@export var arenas: Array[Arena] = []

@export_custom(Heirloom.INJECT, "", 0) var settings: Settings

@export_custom(Heirloom.PROVIDE, "key=Clock", 0) var clock := HeirloomGuard.of(Clock.new())
## While a provided variable is null its key is reserved, and the nodes that need it wait.
@export_custom(Heirloom.PROVIDE, "", 0) var layout: Layout
## With a path, the variable is filled with that child, and then provided.
@export_custom(Heirloom.PROVIDE, "path=GemPool", 0) var gem_pool: GemPool

## A view is live, so this one always shows the clock as it is now.
var time: ClockView = clock.read()

## A task, unlike a Thread, also runs in a web export that has no threads.
var _task := -1
var _loaded_layout: Layout


func _loaded() -> void:
	clock.mutate(func(state: Clock) -> void: state.remaining = settings.round_seconds)
	set_physics_process(false)
	_task = WorkerThreadPool.add_task(func() -> void: _loaded_layout = load(layout_path))


func _unloaded() -> void:
	_finish_task()


func _process(_delta: float) -> void:
	if not WorkerThreadPool.is_task_completed(_task):
		return
	_finish_task()
	layout = _loaded_layout
	# Everything that waits for the layout has loaded by the time this returns.
	Heirloom.provided(self)
	set_process(false)
	set_physics_process(true)


func _physics_process(delta: float) -> void:
	clock.mutate(func(state: Clock) -> void: state.advance(delta))
	get_tree().paused = not time.is_running()
	if time.is_over():
		set_physics_process(false)
		var points: Dictionary[String, int] = {}
		for arena in arenas:
			var score: ScoreView = arena.score.read()
			points[arena.team.title] = score.points
		finished.emit(points)


func _finish_task() -> void:
	if _task != -1:
		WorkerThreadPool.wait_for_task_completion(_task)
		_task = -1
