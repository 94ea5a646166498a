extends Label
## Counts down to the round, and announces its winner.

@export_custom(Heirloom.INJECT, "", 0) var clock: Clock


func _process(_delta: float) -> void:
	visible = not clock.is_running()
	if clock.countdown > 0.0:
		text = "Collect the most gems\n%d" % ceili(clock.countdown)


func _on_level_finished(scores: Dictionary[Team, int]) -> void:
	var most: int = scores.values().max()
	var winner: Team = scores.find_key(most)
	var result := "A draw" if scores.values().count(most) > 1 else "%s wins" % winner.title
	text = "%s\nPress Space to play again" % result
