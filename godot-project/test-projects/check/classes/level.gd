class_name Level
extends Node

@export_custom(Heirloom.PROVIDE, "", 0) var score := Score.new()
