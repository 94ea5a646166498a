extends Node2D
## Draws the player, with a segment of its ring for each point of health.

const RADIUS := 14.0
const TRAIL_LENGTH := 14
const PUPIL := Color("12162a")

@export_custom(Heirloom.INJECT, "", 0) var team: Team
@export_custom(Heirloom.SIBLING, "", 0) var health: Health
@export_custom(Heirloom.SIBLING, "", 0) var mover: Mover

var _trail: Array[Vector2] = []


func _physics_process(_delta: float) -> void:
	_trail.append(global_position)
	if _trail.size() > TRAIL_LENGTH:
		_trail.pop_front()
	modulate.a = 0.45 if fmod(health.grace, 0.2) > 0.1 else 1.0
	queue_redraw()


func _draw() -> void:
	if not Heirloom.is_loaded(self):
		return
	for i in _trail.size():
		var size := RADIUS * i / TRAIL_LENGTH
		draw_circle(to_local(_trail[i]), size, Color(team.color, 0.08), true, -1.0, true)
	draw_circle(Vector2.ZERO, RADIUS, team.color, true, -1.0, true)

	var gaze := mover.velocity / mover.speed
	for side: float in [-1.0, 1.0]:
		var eye := Vector2(side * 5.0, -2.0) + gaze * 3.0
		draw_circle(eye, 3.8, Color.WHITE, true, -1.0, true)
		draw_circle(eye + gaze * 1.5, 1.8, PUPIL, true, -1.0, true)

	var segment := TAU / health.maximum
	for i in health.maximum:
		var start := segment * i - PI / 2.0
		var color := Color(1, 1, 1, 0.85 if i < health.current else 0.12)
		draw_arc(Vector2.ZERO, 20.0, start + 0.2, start + segment - 0.2, 12, color, 2.0, true)
