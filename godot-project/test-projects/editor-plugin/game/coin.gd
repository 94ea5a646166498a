extends Node2D

@export_custom(Heirloom.INJECT, "", 0) var score: Score
