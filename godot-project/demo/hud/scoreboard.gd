extends HBoxContainer
## Shows the team and the score of the arena that it is in.

# A view class is answered by whoever provides the original, or a guard of it.
@export_custom(Heirloom.INJECT, "", 0) var score: ScoreView
@export_custom(Heirloom.INJECT, "", 0) var team: TeamView
@export_custom(Heirloom.INJECT, "", 0) var high_scores: HighScoresView

# A path picks one of several nodes of a class.
@export_custom(Heirloom.CHILD, "path=%Title", 0) var _title: Label
@export_custom(Heirloom.CHILD, "path=%Details", 0) var _details: Label
@export_custom(Heirloom.CHILD, "path=%Points", 0) var _points: Label


func _loaded() -> void:
	_title.text = team.title.to_upper()
	_title.modulate = team.color
	_points.modulate = team.color
	Heirloom.listen(self, score.changed, _show_score)
	_show_score()


func _show_score() -> void:
	_points.text = str(score.points)
	var best := maxi(high_scores.best(team.title), score.points)
	_details.text = "%s   ·   Best %d   ·   Falls %d" % [team.keys, best, score.falls]
