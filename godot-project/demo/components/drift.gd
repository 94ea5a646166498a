class_name Drift
extends HeirloomComponent
## Steers in a straight line, and bounces off the walls.

@export_custom(Heirloom.INJECT, "", 0) var layout: Layout
@export_custom(Heirloom.INJECT, "", 0) var random: RandomNumberGenerator

var mover: Mover


func _loaded() -> void:
	mover.heading = Vector2(random.randf_range(0.5, 1.5), 1.0).normalized()


func _physics_process(_delta: float) -> void:
	var at := mover.entity.position
	for axis: int in [Vector2.AXIS_X, Vector2.AXIS_Y]:
		if at[axis] <= layout.bounds.position[axis]:
			mover.heading[axis] = absf(mover.heading[axis])
		elif at[axis] >= layout.bounds.end[axis]:
			mover.heading[axis] = -absf(mover.heading[axis])
