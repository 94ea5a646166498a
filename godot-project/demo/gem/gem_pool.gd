class_name GemPool
extends Node
## Spare gems, which both arenas share. A gem collected on one side soon turns up on the other,
## and nothing here rewires it: a node resolves afresh whenever it enters the tree.

const GEM := preload("gem.tscn")
const SPARES := 3

var _spares: Array[Node2D] = []


func _exit_tree() -> void:
	for gem in _spares:
		gem.free()
	_spares.clear()


## The gem that has been spare the longest.
func take() -> Node2D:
	while _spares.size() <= SPARES:
		_spares.append(GEM.instantiate())
	return _spares.pop_front()


## Takes a gem out of its arena.
func put_back(gem: Node2D) -> void:
	gem.get_parent().remove_child(gem)
	_spares.append(gem)
