class_name PartNeedy
extends Node


func _init(_argument):
	pass
