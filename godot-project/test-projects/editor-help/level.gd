@tool
extends Node

@export_custom(Heirloom.PROVIDE, "", 0) var lives := 3
