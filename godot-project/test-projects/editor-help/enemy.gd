@tool
extends Node


func _ready():
	Heirloom.ensure_component(self, Health)
