extends Node

@export_custom(Heirloom.INJECT, "", 0) var laid: bool
@export_custom(Heirloom.PROVIDE, "", 0) var hatched := true
