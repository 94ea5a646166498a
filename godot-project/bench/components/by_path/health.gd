class_name ByPathHealth
extends Node

var uses := 0

@onready var armor: ByPathArmor = get_node(^"../Armor")
@onready var effects: ByPathEffects = get_node(^"../Effects")


func _ready() -> void:
	armor.uses += 1
