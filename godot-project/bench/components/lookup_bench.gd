extends BenchCase
## Finding the last of 20 children. Successive look-ups ask different entities, as a game's do,
## and the loop is written in place, so it pays for no function call.

const Filler := preload("filler.gd")
const ENTITIES := 50
const PASSES := 2
const ROUNDS := 200

var _found := 0


func _rows() -> void:
	ratio("loop over 20 children : Heirloom.component()", "loop", "component", ">= 3")


func _with_addon() -> void:
	var entities := make(Node, ENTITIES)
	for entity in entities:
		add_all(entity, make(Filler, 19))
		entity.add_child(BenchTarget.new())
	add_all(self, entities)
	for i in ROUNDS:
		time("component", ENTITIES * PASSES, _ask.bind(entities))
		time("loop", ENTITIES * PASSES, _loop.bind(entities))
	expect(_found == 2 * ROUNDS * ENTITIES * PASSES, "every look-up finds the component")


func _ask(entities: Array[Node]) -> void:
	for i in PASSES:
		for entity in entities:
			var target: BenchTarget = Heirloom.component(entity, BenchTarget)
			if target:
				_found += 1


func _loop(entities: Array[Node]) -> void:
	for i in PASSES:
		for entity in entities:
			var target: BenchTarget = null
			for child in entity.get_children():
				if child is BenchTarget:
					target = child
					break
			if target:
				_found += 1
