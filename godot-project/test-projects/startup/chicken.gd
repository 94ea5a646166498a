extends Node

@export_custom(Heirloom.INJECT, "", 0) var hatched: bool
@export_custom(Heirloom.PROVIDE, "", 0) var laid := true
