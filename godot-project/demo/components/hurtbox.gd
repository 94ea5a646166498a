class_name Hurtbox
extends Area2D
## Where an entity can be hit.

const KNOCKBACK := 420.0

## SIBLING finds another child of the same parent by its class. It works in any kind of node.
@export_custom(Heirloom.SIBLING, "", 0) var health: Health
## An entity without a Mover can still be hit. It just isn't knocked back.
@export_custom(Heirloom.SIBLING, "optional", 0) var mover: Mover


## Takes a hit from a global position.
func hit(from: Vector2) -> void:
	if health.damage() and mover:
		mover.velocity = from.direction_to(global_position) * KNOCKBACK
