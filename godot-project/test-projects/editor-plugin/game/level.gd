extends Node2D

@export_custom(Heirloom.PROVIDE, "", 0) var score := Score.new()
@export_custom(Heirloom.PROVIDE, "manual", 0) var weather: Weather
