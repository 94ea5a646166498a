class_name Mover
extends HeirloomComponent
## Moves its entity within the arena. Other components steer by setting [member heading].

@export var speed := 100.0
@export var acceleration := 400.0

## ANCESTOR is the nearest ancestor of that class, in place of get_parent() and a cast.
@export_custom(Heirloom.ANCESTOR, "", 0) var entity: Entity
## Components inject from the tree too. One _loaded covers both kinds.
@export_custom(Heirloom.INJECT, "", 0) var layout: Layout

## Where to go, of length 1 at most.
var heading := Vector2.ZERO
var velocity := Vector2.ZERO


func _physics_process(delta: float) -> void:
	velocity = velocity.move_toward(heading * speed, acceleration * delta)
	var next := entity.position + velocity * delta
	entity.position = next.clamp(layout.bounds.position, layout.bounds.end)
