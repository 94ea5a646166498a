class_name HighScoresModule
extends HeirloomModule
## Reads the high scores on a worker thread. No node sees them until that is done.

static var PROVIDERS := {HighScores: {"use": HighScores}}
static var TREE_EXPORTS := [HighScores]

var high_scores: HighScores


## May await. Modules that don't import this one start meanwhile.
func enable() -> void:
	var task := WorkerThreadPool.add_task(high_scores.read)
	while not WorkerThreadPool.is_task_completed(task):
		await get_host().get_tree().process_frame
	WorkerThreadPool.wait_for_task_completion(task)
