extends Label
## Shows the time that remains.

@export_custom(Heirloom.INJECT, "", 0) var clock: ClockView


func _process(_delta: float) -> void:
	text = "%d:%02d" % [floori(ceilf(clock.remaining) / 60.0), ceili(clock.remaining) % 60]
