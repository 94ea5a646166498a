class_name Hitbox
extends Area2D
## Hits every [Hurtbox] that it touches.


func _physics_process(_delta: float) -> void:
	for area in get_overlapping_areas():
		var hurtbox := area as Hurtbox
		if hurtbox:
			hurtbox.hit(global_position)
