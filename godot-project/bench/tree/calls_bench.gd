extends "tree_case.gd"
## Each call, in a level of 10 nodes and in one of 10,000, whose other nodes it doesn't concern.

const Reward := preload("reward.gd")
const CALLS := 50
const SAMPLES := 9

var _lone := Node.new()
var _node: Node
var _parent: Node
var _calls: Dictionary[String, Callable] = {
	"provide": func(i: int) -> void: Heirloom.provide(_parent, i, &"wind"),
	"reserve and withdraw": _reserve_and_withdraw,
	"provided": func(_i: int) -> void: Heirloom.provided(get_child(0)),
	"depend": func(_i: int) -> void: Heirloom.depend(_node),
	"fake": func(i: int) -> void: Heirloom.fake(_node, i, &"tide"),
	"restrict": func(_i: int) -> void: Heirloom.restrict(_lone, &"tide"),
	"find": func(_i: int) -> void: Heirloom.find(_node, BenchScore),
	"find by name": func(_i: int) -> void: Heirloom.find(_node, &"wind"),
	"inject": func(_i: int) -> void: Heirloom.inject(Reward.new(), _node),
	"is_loaded": func(_i: int) -> void: Heirloom.is_loaded(_node),
	"until_loaded": func(_i: int) -> void: await Heirloom.until_loaded(_node),
	"explain": func(_i: int) -> void: Heirloom.explain(_node),
	"components": func(_i: int) -> void: Heirloom.components(_parent, BenchTarget),
	"ensure_component": func(_i: int) -> void: Heirloom.ensure_component(_parent, BenchTarget),
}


func _rows() -> void:
	for title in _calls:
		ratio("%s, among 10,000 : 10" % title, title + "10000", title + "10", "<= 1.5")
	figure("graph(), for each node", "graph", "", "ns")


func _with_addon() -> void:
	for size: int in [10, 10_000]:
		_parent = add_level(10)
		await populate(_parent, size)
		_node = _parent.get_child(0)
		for title in _calls:
			for sample in SAMPLES:
				time(title + str(size), CALLS, _repeat.bind(_calls[title]))
		expect(Heirloom.find(_node, &"wind") == CALLS - 1, "the calls take effect")
		for sample in 3 if size > 10 else 0:
			time("graph", size, Heirloom.graph)
		await free_levels()
	_lone.free()


func _repeat(work: Callable) -> void:
	for i in CALLS:
		work.call(i)


func _reserve_and_withdraw(_i: int) -> void:
	Heirloom.reserve(_parent, &"rain")
	Heirloom.withdraw(_parent, &"rain")
