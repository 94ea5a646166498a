class_name Score
extends RefCounted

var points := 0


func add(amount: int) -> void:
	points += amount
