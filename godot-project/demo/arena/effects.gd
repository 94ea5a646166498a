class_name Effects
extends Node2D
## Sparks and sounds. A HeirloomProvider in arena.tscn offers this node to the whole arena.

const SPARKS := 10
const SECONDS := 0.45

@export_custom(Heirloom.INJECT, "", 0) var sounds: SoundBank
## CHILD finds a direct child by its class, so renaming it breaks nothing.
@export_custom(Heirloom.CHILD, "", 0) var speaker: AudioStreamPlayer

var _bursts: Array[Burst] = []


class Burst:
	var center: Vector2
	var color: Color
	var radius: float
	var progress := 0.0


func _process(delta: float) -> void:
	for burst in _bursts:
		burst.progress += delta / SECONDS
	_bursts = _bursts.filter(func(burst: Burst) -> bool: return burst.progress < 1.0)
	queue_redraw()


func _draw() -> void:
	for burst in _bursts:
		var reach := burst.radius * ease(burst.progress, 0.35)
		var color := Color(burst.color, 1.0 - burst.progress)
		draw_circle(burst.center, reach * 0.7, Color(color, color.a * 0.4), false, 1.5, true)
		for i in SPARKS:
			var spark := burst.center + Vector2.from_angle(TAU * i / SPARKS) * reach
			draw_circle(spark, 3.0 * color.a, color, true, -1.0, true)


## Plays the sound, and scatters sparks from where [param source] is.
func play(sound: SoundBank.Sound, source: Node2D, color: Color, radius: float) -> void:
	sounds.play(sound, speaker)
	var burst := Burst.new()
	burst.center = to_local(source.global_position)
	burst.color = color
	burst.radius = radius
	_bursts.append(burst)
