extends Area2D
## Scores a point for whichever arena the gem is in now.

@export_custom(Heirloom.INJECT, "key=Score", 0) var score: HeirloomGuard
@export_custom(Heirloom.INJECT, "", 0) var team: Team
## An optional variable stays null if nothing answers it, as when the gem runs alone.
@export_custom(Heirloom.INJECT, "optional", 0) var pool: GemPool
@export_custom(Heirloom.INJECT, "optional", 0) var effects: Effects
@export_custom(Heirloom.ANCESTOR, "", 0) var gem: Gem


func _physics_process(_delta: float) -> void:
	if has_overlapping_areas():
		_collect()


func _input_event(_viewport: Viewport, event: InputEvent, _shape: int) -> void:
	if event is InputEventMouseButton and event.is_pressed() and not pool:
		_collect()
		print("Points: %d" % (score.read() as ScoreView).points)


func _collect() -> void:
	score.mutate(func(state: Score) -> void: state.add_point())
	if effects:
		effects.play(SoundBank.Sound.GEM, gem, team.color, 36.0)
	if pool:
		pool.put_back.call_deferred(gem)
