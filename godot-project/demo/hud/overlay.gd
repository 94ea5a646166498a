extends CanvasLayer
## What is shown over both arenas. It may look at the clock, but not set it.


func _ready() -> void:
	Heirloom.restrict(self, Clock)
