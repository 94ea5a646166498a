class_name Coin
extends Node

@export_custom(Heirloom.INJECT, "", 0) var score: Score
