extends Node

const COIN := preload("coin.tscn")

@export var next: PackedScene
@export_custom(Heirloom.PROVIDE, "", 0) var score := Score.new()


func _ready() -> void:
	var coins := $Coins
	coins.add_child(COIN.instantiate())


func _process(_delta: float) -> void:
	if next:
		get_tree().change_scene_to_packed(next)
