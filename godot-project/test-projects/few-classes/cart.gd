extends Node

@export_custom(Heirloom.CHILD, "path=Wheel", 0) var wheel: Node
@export_custom(Heirloom.INJECT, "", 0) var sound
@export_custom(Heirloom.INJECT, "view, key=sound", 0) var seen


func _process(_delta):
	var facts := [ClassDB.class_exists("Control"), wheel.name, sound.volume, seen.volume]
	print("Has Control: %s, wheel: %s, volume: %d, seen: %d" % facts)
