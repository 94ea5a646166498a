class_name Health
extends HeirloomComponent
## Hit points, with a moment of safety after spawning and after each hit.

signal damaged

@export var maximum := 3
@export var grace_seconds := 1.0

@onready var current := maximum
## Seconds of safety that remain.
@onready var grace := grace_seconds


func _physics_process(delta: float) -> void:
	grace = maxf(grace - delta, 0.0)


## Takes one point, unless it is safe. Returns whether it did.
func damage() -> bool:
	if grace > 0.0 or current == 0:
		return false
	current -= 1
	grace = grace_seconds
	damaged.emit()
	return true
