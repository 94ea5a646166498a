class_name Autopilot
extends HeirloomComponent
## Steers for the nearest gem, and shies from enemies, not very well.

const WARY_WITHIN := 60.0

@export_custom(Heirloom.ANCESTOR, "", 0) var arena: Arena

var mover: Mover


func _physics_process(_delta: float) -> void:
	var at := mover.entity.position
	var heading := Vector2.ZERO
	var nearest := INF
	for gem: Node2D in arena.gems.get_children():
		if at.distance_to(gem.position) < nearest:
			nearest = at.distance_to(gem.position)
			heading = at.direction_to(gem.position)
	for enemy: Node2D in arena.enemies.get_children():
		if at.distance_to(enemy.position) < WARY_WITHIN:
			heading += enemy.position.direction_to(at) * 0.6
	mover.heading = heading.normalized() * 0.8
