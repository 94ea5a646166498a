class_name ByPathArmor
extends Node

var uses := 0

@onready var health: ByPathHealth = get_node(^"../Health")


func _ready() -> void:
	health.uses += 1
