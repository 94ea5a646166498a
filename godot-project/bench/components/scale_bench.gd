extends BenchCase
## Whether a component costs more in a large entity. Every sample handles 1,000 components, as one
## entity or as ten.

const Assembly := preload("assembly.gd")
const COMPONENTS := 1000
const ROUNDS := 9


func _rows() -> void:
	ratio("add an entity, 1,000 components : 100", "whole 1000", "whole 100", "<= 1.5")
	ratio("add to a live entity, 1,000 components : 100", "live 1000", "live 100", "<= 1.5")
	ratio("free an entity, 1,000 components : 100", "free 1000", "free 100", "<= 1.5")


func _with_addon() -> void:
	for i in ROUNDS:
		for size: int in [100, 1000]:
			_add_whole(size)
			_add_live(size)
			await next_frame()


func _add_whole(size: int) -> void:
	@warning_ignore("integer_division")
	var entities := make(Assembly, COMPONENTS / size)
	for entity in entities:
		add_all(entity, make(BenchPart, size - 1))
		entity.add_child(BenchTarget.new())
	time("whole %d" % size, COMPONENTS, add_all.bind(self, entities))
	for entity: Assembly in entities:
		expect(entity.parts.size() == size - 1, "the entity has all of its parts")
		expect((entity.get_child(-1) as BenchTarget).uses == size - 1, "every part loads once")
	time("free %d" % size, COMPONENTS, free_all.bind(entities))


func _add_live(size: int) -> void:
	var parts: Dictionary[Node, Array] = {}
	@warning_ignore("integer_division")
	for entity in make(Node, COMPONENTS / size):
		entity.add_child(BenchTarget.new())
		add_child(entity)
		parts[entity] = make(BenchPart, size - 1)
	time("live %d" % size, COMPONENTS, _add_parts.bind(parts))
	for entity in parts:
		expect((entity.get_child(0) as BenchTarget).uses == size - 1, "every part loads once")
	free_all(get_children())


func _add_parts(parts: Dictionary[Node, Array]) -> void:
	for entity in parts:
		add_all(entity, parts[entity])
