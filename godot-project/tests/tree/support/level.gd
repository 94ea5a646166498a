class_name TreeLevel
extends TreeProbe

@export_custom(Heirloom.PROVIDE, "", 0) var score := TreeScore.new()
