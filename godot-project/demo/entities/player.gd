class_name Player
extends Entity
## Collects gems until its health runs out. The arena then makes another.

signal died

@export_custom(Heirloom.CHILD, "", 0) var health: Health
@export_custom(Heirloom.INJECT, "", 0) var effects: Effects
@export_custom(Heirloom.INJECT, "", 0) var team: Team


func _loaded() -> void:
	# Connected until the node leaves the tree, or gets other values.
	Heirloom.listen(self, health.damaged, _on_damaged)


func _on_damaged() -> void:
	if health.current > 0:
		effects.play(SoundBank.Sound.HURT, self, Color.WHITE, 44.0)
	else:
		effects.play(SoundBank.Sound.FALL, self, team.color, 110.0)
		died.emit()
		queue_free()
