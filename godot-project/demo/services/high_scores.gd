class_name HighScores
extends HeirloomCapability
## Each team's best round, kept between runs.

const PATH := "user://high_scores.cfg"

var _file := ConfigFile.new()


## Reads the saved scores. Before the first round has been played, there are none.
func read() -> void:
	if FileAccess.file_exists(PATH):
		_file.load(PATH)


## The most gems that the team has collected in a round.
func best(title: String) -> int:
	return _file.get_value("best", title, 0)


## Saves the points if they beat the team's best.
func submit(title: String, points: int) -> void:
	if points > best(title):
		_file.set_value("best", title, points)
		_file.save(PATH)


# The methods that a HighScoresView may call.
static func _const_methods() -> Array[StringName]:
	return [&"best"]
