# Heirloom view, format 1, of KeepState. Generated: edits are lost.
# gdlint: disable=class-definitions-order,max-public-methods,max-file-lines
class_name KeepStateView
extends HeirloomView
## A read-only view of [KeepState].
##
## A castle's game state.

@warning_ignore_start("unused_signal", "unused_private_class_variable", "unsafe_property_access")
@warning_ignore_start("shadowed_variable", "shadowed_variable_base_class")
@warning_ignore_start("shadowed_global_identifier", "redundant_await", "return_value_discarded")

signal paid(amount: int)

signal hired(unit: KeepUnitView)

signal mustered(units: Array[KeepUnitView], extra: Dictionary)

signal ticked

const _HEIRLOOM_FORMAT: int = 1

var _heirloom_target: Object

## What the castle can spend.
var gold: int:
	get:
		if _heirloom_target:
			return _heirloom_target.gold
		return _heirloom_get(&"gold")
	set(_value):
		_heirloom_set(&"gold")

var title: String:
	get:
		if _heirloom_target:
			return _heirloom_target.title
		return _heirloom_get(&"title")
	set(_value):
		_heirloom_set(&"title")

var phase: KeepState.Phase:
	get:
		if _heirloom_target:
			return _heirloom_target.phase
		return _heirloom_get(&"phase")
	set(_value):
		_heirloom_set(&"phase")

var gate: Vector2:
	get:
		if _heirloom_target:
			return _heirloom_target.gate
		return _heirloom_get(&"gate")
	set(_value):
		_heirloom_set(&"gate")

var leader: KeepUnitView:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.leader)
		return _heirloom_get(&"leader")
	set(_value):
		_heirloom_set(&"leader")

var units: Array[KeepUnitView]:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.units)
		return _heirloom_get(&"units")
	set(_value):
		_heirloom_set(&"units")

var by_name: Dictionary[String, KeepUnitView]:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.by_name)
		return _heirloom_get(&"by_name")
	set(_value):
		_heirloom_set(&"by_name")

var posts: Dictionary[KeepUnitView, Array]:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.posts)
		return _heirloom_get(&"posts")
	set(_value):
		_heirloom_set(&"posts")

var scores: Array[int]:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.scores)
		return _heirloom_get(&"scores")
	set(_value):
		_heirloom_set(&"scores")

var bytes: PackedByteArray:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.bytes)
		return _heirloom_get(&"bytes")
	set(_value):
		_heirloom_set(&"bytes")

var banner: HeirloomView:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.banner)
		return _heirloom_get(&"banner")
	set(_value):
		_heirloom_set(&"banner")

var towers: Array[HeirloomView]:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.towers)
		return _heirloom_get(&"towers")
	set(_value):
		_heirloom_set(&"towers")

var action: Callable:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.action)
		return _heirloom_get(&"action")
	set(_value):
		_heirloom_set(&"action")

var alarm: Signal:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.alarm)
		return _heirloom_get(&"alarm")
	set(_value):
		_heirloom_set(&"alarm")

var anything: Variant:
	get:
		if _heirloom_target:
			return Heirloom.view(_heirloom_target.anything)
		return _heirloom_get(&"anything")
	set(_value):
		_heirloom_set(&"anything")

var doubled: int:
	get:
		if _heirloom_target:
			return _heirloom_target.doubled
		return _heirloom_get(&"doubled")
	set(_value):
		_heirloom_set(&"doubled")


func find_unit(unit_name: String) -> KeepUnitView:
	return _heirloom_call(&"find_unit", [unit_name])


func all_units() -> Array[KeepUnitView]:
	return _heirloom_call(&"all_units", [])


func price(count: int = 2, at: KeepState.Phase = KeepState.Phase.NIGHT) -> int:
	return _heirloom_call(&"price", [count, at])


func reach(from: Variant = &"<default>", step: Variant = &"<default>") -> int:
	return _heirloom_call(&"reach", [from, step])


func total_health(group: Array[KeepUnitView]) -> int:
	return _heirloom_call(&"total_health", [group])


func outranks(unit: KeepUnitView) -> bool:
	return _heirloom_call(&"outranks", [unit])


func pick(is_wanted: Callable) -> Array:
	return _heirloom_call(&"pick", [is_wanted])


func collect(into: Array) -> void:
	_heirloom_call(&"collect", [into])


func sum(first: int, ...others: Array) -> int:
	var heirloom_arguments: Array = [first]
	heirloom_arguments.append_array(others)
	return _heirloom_call(&"sum", heirloom_arguments)


func scout() -> KeepUnitView:
	return await _heirloom_call(&"scout", [])


func tax() -> int:
	return _heirloom_call(&"tax", [])


func hoard() -> void:
	_heirloom_call(&"hoard", [])


func drift() -> void:
	_heirloom_call(&"drift", [])


func remember() -> void:
	_heirloom_call(&"remember", [])
