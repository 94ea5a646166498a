extends Node2D
## Draws a gem in the colour of the arena that it is in.

const OUTLINE: PackedVector2Array = [
	Vector2(0, -13), Vector2(10, -2), Vector2(0, 13), Vector2(-10, -2), Vector2(0, -13)
]
const FACET: PackedVector2Array = [Vector2(0, -13), Vector2(10, -2), Vector2(-10, -2)]

@export_custom(Heirloom.INJECT, "", 0) var team: Team

var _age := 0.0


## Called on every entry to the tree, so a pooled gem takes the colour of its new arena.
func _loaded() -> void:
	modulate = team.color
	_age = 0.0


func _process(delta: float) -> void:
	_age += delta
	scale = Vector2.ONE * ease(minf(_age * 4.0, 1.0), 0.4)
	position.y = sin(_age * 4.0) * 2.5


func _draw() -> void:
	for radius: float in [24.0, 19.0, 14.0]:
		draw_circle(Vector2.ZERO, radius, Color(1, 1, 1, 0.05), true, -1.0, true)
	draw_colored_polygon(OUTLINE.slice(1), Color(0.72, 0.72, 0.72))
	draw_colored_polygon(FACET, Color.WHITE)
	draw_polyline(OUTLINE, Color.WHITE, 1.0, true)
