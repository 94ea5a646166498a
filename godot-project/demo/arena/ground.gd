extends Node2D
## Draws the arena's floor in its team's colour.

const MARGIN := 24.0
const GRID := 40

@export_custom(Heirloom.INJECT, "", 0) var team: Team
@export_custom(Heirloom.INJECT, "", 0) var layout: Layout


func _loaded() -> void:
	queue_redraw()


func _draw() -> void:
	# Unlike _process, _draw is also called on a node that is still waiting.
	if not Heirloom.is_loaded(self):
		return
	var panel := StyleBoxFlat.new()
	panel.bg_color = Color("12162a").lerp(team.color, 0.04)
	panel.border_color = team.color.darkened(0.3)
	panel.shadow_color = Color(team.color, 0.1)
	panel.shadow_size = 14
	panel.set_border_width_all(2)
	panel.set_corner_radius_all(20)
	draw_style_box(panel, layout.bounds.grow(MARGIN))

	var dots := Vector2i(layout.bounds.end / GRID)
	for x in range(-dots.x, dots.x + 1):
		for y in range(-dots.y, dots.y + 1):
			draw_circle(Vector2(x, y) * GRID, 1.2, Color(team.color, 0.16), true, -1.0, true)
	draw_circle(Vector2.ZERO, 60.0, Color(team.color, 0.12), false, 1.5, true)
