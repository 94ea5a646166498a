extends Node
## Gem Rush: two players race for gems, in two instances of one arena scene.

const Autoplay := preload("autoplay.gd")

## PROVIDE offers a variable to every node below. Its key is its class, which may be Godot's own.
@export_custom(Heirloom.PROVIDE, "", 0) var random := RandomNumberGenerator.new()

## INJECT takes a value from the nearest ancestor that provides it, or else from an autoload.
## These two come from the modules in services/, so this node waits until those have started.
@export_custom(Heirloom.INJECT, "", 0) var settings: Settings
@export_custom(Heirloom.INJECT, "", 0) var high_scores: HighScores

@export_custom(Heirloom.CHILD, "", 0) var _level: Level

var _autoplay := "--autoplay" in OS.get_cmdline_user_args()


## Called once every injected variable is set. They are not yet set in [method _ready].
func _loaded() -> void:
	if _autoplay:
		add_child(Autoplay.new())


# Input and process callbacks only start once the node has loaded, so they need no null checks.
func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"mute"):
		settings.muted = not settings.muted
	elif event.is_action_pressed(&"ui_accept") and _level.time.is_over():
		get_tree().reload_current_scene()


func _on_level_finished(points: Dictionary[String, int]) -> void:
	if not _autoplay:
		for title in points:
			high_scores.submit(title, points[title])
