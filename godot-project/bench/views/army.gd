class_name BenchArmy
extends RefCounted

signal changed

var gold: int = 1
var leader: BenchSoldier = BenchSoldier.new()
var soldiers: Array[BenchSoldier] = []


static func _const_methods() -> Array[StringName]:
	return [&"pay"]


func pay(days: int) -> int:
	return gold * days
