class_name Hitbox
extends Node

@export_custom(Heirloom.SIBLING, "", 0) var health: Health
