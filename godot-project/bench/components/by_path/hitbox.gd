class_name ByPathHitbox
extends Node

var uses := 0

@onready var health: ByPathHealth = get_node(^"../Health")
@onready var armor: ByPathArmor = get_node(^"../Armor")


func _ready() -> void:
	health.uses += 1
