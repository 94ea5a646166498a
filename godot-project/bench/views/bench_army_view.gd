# Heirloom view, format 1, of BenchArmy. Generated: edits are lost.
# gdlint: disable=class-definitions-order,max-public-methods,max-file-lines
class_name BenchArmyView
extends HeirloomView
## A read-only view of [BenchArmy].

@warning_ignore_start("unused_signal", "unused_private_class_variable", "unsafe_property_access")
@warning_ignore_start("shadowed_variable", "shadowed_variable_base_class")
@warning_ignore_start("shadowed_global_identifier", "redundant_await", "return_value_discarded")

signal changed

const _HEIRLOOM_FORMAT: int = 1

var _heirloom_target: Object

var gold: int:
	get:
		if _heirloom_target:
			return _heirloom_target.gold
		return _heirloom_get(&"gold")
	set(_value):
		_heirloom_set(&"gold")

var leader: BenchSoldierView:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.leader)
		return _heirloom_get(&"leader")
	set(_value):
		_heirloom_set(&"leader")

var soldiers: Array[BenchSoldierView]:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.soldiers)
		return _heirloom_get(&"soldiers")
	set(_value):
		_heirloom_set(&"soldiers")


func pay(days: int) -> int:
	return _heirloom_call(&"pay", [days])
