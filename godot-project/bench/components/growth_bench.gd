extends GrowthCase
## Components in their thousands.

const Collector := preload("collector.gd")
const Bird := preload("bird.gd")


func _init() -> void:
	works = {
		"add one by one under a CHILD array": [300, 3000, "< 25", _collect.bind(BenchTarget)],
		"the same, with children that depend": [300, 3000, "< 25", _collect_parts],
		"the same, each moved to the front": [300, 3000, "< 25", _collect_in_front],
		"free one by one under a CHILD array": [300, 3000, "", _dwindle],
		"a flock, added one by one": [20, 200, "< 200", _flock],
		"component() and has_component() among matches": [300, 3000, "< 25", _look_up],
		"errors for ambiguous siblings": [100, 1000, "< 15", _confuse],
	}


func _collect(size: int, type: GDScript) -> Callable:
	var collector: Collector = add(self, Collector.new())
	var children := make(type, size)
	return func() -> void:
		add_all(collector, children)
		expect(collector.targets.size() == size, "the array has every child")


func _collect_parts(size: int) -> Callable:
	return _collect(size, preload("minion.gd"))


func _collect_in_front(size: int) -> Callable:
	var collector: Collector = add(self, Collector.new())
	var children := make(BenchTarget, size)
	return func() -> void:
		for child in children:
			collector.move_child(add(collector, child), 0)
		expect(collector.targets.size() == size, "the array has every child")


func _dwindle(size: int) -> Callable:
	_collect(size, BenchTarget).call()
	var collector: Collector = get_child(0)
	return func() -> void:
		free_all(collector.get_children())
		expect(collector.targets.is_empty(), "the array is empty")


func _flock(size: int) -> Callable:
	var birds := make(Bird, size)
	return func() -> void:
		add_all(self, birds)
		expect((birds[0] as Bird).others.size() == size - 1, "each bird has all the others")


func _look_up(size: int) -> Callable:
	var entity := add(self, Node.new())
	add_all(entity, make(BenchTarget, size))
	return func() -> void:
		var found := 0
		for i in size:
			if Heirloom.has_component(entity, BenchTarget):
				found += int(Heirloom.component(entity, BenchTarget) != null)
		expect(found == size, "every look-up finds one")


func _confuse(size: int) -> Callable:
	var entity := Node.new()
	add_all(entity, make(BenchTarget, size) + make(BenchPart, size))
	return func() -> void:
		Engine.print_error_messages = false
		add_child(entity)
		Engine.print_error_messages = true
		expect(not Heirloom.is_loaded(entity.get_child(-1)), "the parts fail")
