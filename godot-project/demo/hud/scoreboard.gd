extends HBoxContainer
## Shows the team and the score of the arena that it is in.

# A view class is answered by whoever provides the original, or a guard of it.
@export_custom(Heirloom.INJECT, "", 0) var score: ScoreView
@export_custom(Heirloom.INJECT, "", 0) var team: TeamView
@export_custom(Heirloom.INJECT, "", 0) var high_scores: HighScoresView

@onready var _title: Label = %Title
@onready var _details: Label = %Details
@onready var _points: Label = %Points


func _loaded() -> void:
	_title.text = team.title.to_upper()
	_title.modulate = team.color
	_points.modulate = team.color
	score.changed.connect(_show_score)
	_show_score()


func _unloaded() -> void:
	score.changed.disconnect(_show_score)


func _show_score() -> void:
	_points.text = str(score.points)
	var best := maxi(high_scores.best(team.title), score.points)
	_details.text = "%s   ·   Best %d   ·   Falls %d" % [team.keys, best, score.falls]
