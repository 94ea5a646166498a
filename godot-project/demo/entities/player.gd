class_name Player
extends Entity
## Collects gems until its health runs out. The arena then makes another.

signal died

@export_custom(Heirloom.CHILD, "", 0) var health: Health
@export_custom(Heirloom.INJECT, "", 0) var effects: Effects
@export_custom(Heirloom.INJECT, "", 0) var team: Team


func _loaded() -> void:
	health.damaged.connect(_on_damaged)


## Undoes [method _loaded], before the node leaves the tree or gets other values.
func _unloaded() -> void:
	health.damaged.disconnect(_on_damaged)


func _on_damaged() -> void:
	if health.current > 0:
		effects.play(SoundBank.Sound.HURT, self, Color.WHITE, 44.0)
	else:
		effects.play(SoundBank.Sound.FALL, self, team.color, 110.0)
		died.emit()
		queue_free()
