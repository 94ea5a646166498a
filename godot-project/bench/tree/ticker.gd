extends Node
## Is called each frame, and does nothing.


func _process(_delta: float) -> void:
	pass
