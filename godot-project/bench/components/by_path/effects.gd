class_name ByPathEffects
extends Node

var uses := 0

@onready var health: ByPathHealth = get_node(^"../Health")
@onready var mover: ByPathMover = get_node(^"../Mover")


func _ready() -> void:
	health.uses += 1
