extends Label
## Shows a provided text.

@export_custom(Heirloom.INJECT, "", 0) var title: String


func _loaded() -> void:
	text = title
