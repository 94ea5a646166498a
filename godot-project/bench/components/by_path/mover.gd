class_name ByPathMover
extends Node

var uses := 0

@onready var health: ByPathHealth = get_node(^"../Health")
@onready var effects: ByPathEffects = get_node(^"../Effects")


func _ready() -> void:
	health.uses += 1
