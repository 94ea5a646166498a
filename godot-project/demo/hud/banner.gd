extends Label
## Counts down to the round, and announces its winner.

@export_custom(Heirloom.INJECT, "", 0) var clock: ClockView


func _process(_delta: float) -> void:
	visible = not clock.is_running()
	if clock.countdown > 0.0:
		text = "Collect the most gems\n%d" % ceili(clock.countdown)


func _on_level_finished(points: Dictionary[String, int]) -> void:
	var most: int = points.values().max()
	var winner: String = points.find_key(most)
	var result := "A draw" if points.values().count(most) > 1 else "%s wins" % winner
	text = "%s\nPress Space to play again" % result
