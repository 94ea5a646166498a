extends Node2D
## Draws an enemy as a spinning star, whose eye looks where it is going.

@export var color := Color.WHITE
@export var spikes := 8

@export_custom(Heirloom.SIBLING, "", 0) var mover: Mover

var _spin := 0.0
var _gaze := Vector2.ZERO


func _process(delta: float) -> void:
	_spin += delta * mover.velocity.length() / 40.0
	_gaze = mover.velocity / mover.speed
	queue_redraw()


func _draw() -> void:
	var star := PackedVector2Array()
	for i in spikes * 2:
		star.append(Vector2.from_angle(_spin + PI * i / spikes) * (11.0 if i % 2 else 19.0))
	draw_colored_polygon(star, color.darkened(0.45))
	star.append(star[0])
	draw_polyline(star, color, 1.5, true)
	draw_circle(Vector2.ZERO, 6.0, Color.WHITE, true, -1.0, true)
	draw_circle(_gaze * 2.5, 2.8, color.darkened(0.8), true, -1.0, true)
