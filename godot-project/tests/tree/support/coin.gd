class_name TreeCoin
extends TreeProbe

@export_custom(Heirloom.INJECT, "", 0) var score: TreeScore
