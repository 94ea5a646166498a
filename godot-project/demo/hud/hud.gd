extends Control
## The strip above an arena. It stays hidden while the arena waits for the level.


func _ready() -> void:
	modulate.a = 0.0
	# Below this node these are given only as read-only views, so the HUD can't change the game.
	for key: Script in [Score, Team, HighScores]:
		Heirloom.restrict(self, key)


## Connected in arena.tscn to the arena's [signal Arena.loaded].
func _on_arena_loaded() -> void:
	create_tween().tween_property(self, ^"modulate:a", 1.0, 0.4)
