extends Node

@export_custom(Heirloom.INJECT, "", 0) var difficulty: int
