extends Node
## Lets the autopilots play one seeded round at high speed, checks the result, and quits.

const SEED := 7
const EXPECTED_POINTS: Dictionary[String, int] = {"Ember": 39, "Tide": 45}
## More steps to a second, each as long as usual, so the round goes just as it would in real time.
const SPEED := 16

@export_custom(Heirloom.INJECT, "", 0) var random: RandomNumberGenerator
@export_custom(Heirloom.INJECT, "", 0) var settings: Settings
@export_custom(Heirloom.SIBLING, "", 0) var level: Level


func _loaded() -> void:
	random.seed = SEED
	settings.muted = true
	Engine.time_scale = SPEED
	Engine.physics_ticks_per_second *= SPEED
	Engine.max_physics_steps_per_frame *= SPEED
	Heirloom.listen(self, level.finished, _check)


func _check(_points: Dictionary[String, int]) -> void:
	var passed := true
	for arena in level.arenas:
		var title := arena.team.title
		var score: ScoreView = arena.score.read()
		print("%s: %d gems, %d respawns" % [title, score.points, score.falls])
		if score.points != EXPECTED_POINTS[title] or score.falls == 0:
			push_error("%s should have %d gems, and respawn." % [title, EXPECTED_POINTS[title]])
			passed = false
	if passed:
		print("Demo finished")
	get_tree().quit(0 if passed else 1)
