class_name SoakValueOperations
## Heirloom's calls. Each updates the model first, since callbacks may act before it returns.

const KEYS := ["a", "b", "TreeScore", "target"]

var _world


func _init(world):
	_world = world


func common() -> Array:
	return [provide, provide, provide, reserve, withdraw, withdraw]


func rare() -> Array:
	var calls := [fake, clear_fakes, give, inherit, set_default, set_default, restrict]
	return calls + [start_or_stop, start_or_stop, assign, use_autoload]


func provide(node: SoakNode):
	var key := _any_key()
	if key == "TreeScore":
		var score = _world.pick([TreeScore, TreeBonusScore]).new()
		if is_same(node.values.get(key), SoakModel.RESERVED):
			node.values.erase(key)
		node.values[str(score.get_script().get_global_name())] = score
		Heirloom.provide(node, score)
		return
	var value = _any_present_part() if key == "target" else _world.operations
	if value != null:
		node.values[key] = value
		Heirloom.provide(node, value, key)


func reserve(node: SoakNode):
	var key := _any_key()
	if key != "TreeScore" or "TreeBonusScore" not in node.values:
		node.values[key] = SoakModel.RESERVED
		Heirloom.reserve(node, key)


func withdraw(node: SoakNode):
	if node.values:
		var key: String = _world.pick(node.values.keys())
		_world.history.append(key)
		node.values.erase(key)
		node.gifts.erase(key)
		Heirloom.withdraw(node, key)


func assign(_node: SoakNode):
	for node in _world.nodes:
		if is_instance_valid(node) and node is SoakKinds.Holder:
			node.held = _world.operations
			_world.needs_frame = true


func use_autoload(_node: SoakNode):
	var key: String = _world.pick(["a", "b"])
	if _world.autoload.values.erase(key):
		Heirloom.withdraw(_world.autoload, key)
	else:
		_world.autoload.values[key] = _world.operations
		Heirloom.provide(_world.autoload, _world.operations, key)


func fake(node: SoakNode):
	if node != _world.root:
		node.fakes["a"] = _world.operations
		Heirloom.fake(node, _world.operations, "a")


func clear_fakes(_node: SoakNode):
	for node in _world.nodes.filter(is_instance_valid):
		node.fakes.clear()
	Heirloom.clear_fakes()


func give(node: SoakNode):
	var key: String = _world.pick(["a", "b"])
	node.gifts[key] = _world.operations
	Heirloom.give(node, _world.operations, key)


## From a node outside the tree, which its gift and the autoload answer.
func inherit(node: SoakNode):
	var donor := Node.new()
	var key: String = _world.pick(["a", "b"])
	Heirloom.give(donor, _world.operations, key)
	node.inherited = {key: _world.operations}.merged(_world.autoload.values)
	Heirloom.inherit(node, donor)
	donor.free()


func set_default(node: SoakNode):
	if node is SoakKinds.Coin and node.is_inside_tree():
		node.defaults = {"a": _world.operations}
		Heirloom.depend(node, node.defaults.duplicate())


func restrict(node: SoakNode):
	if node != _world.root:
		node.restricts = true
		Heirloom.restrict(node, TreeScore)


func start_or_stop(node: SoakNode):
	if node.host == null or not node.is_inside_tree() or _world.busy:
		return
	node.host_runs = not node.host_runs
	_world.tree_locks += 1
	node.host.call("start" if node.host_runs else "stop")
	_world.tree_locks -= 1


func _any_key() -> String:
	var key: String = _world.pick(KEYS)
	_world.history.append(key)
	return key


func _any_present_part() -> SoakNode:
	var node: SoakNode = _world.any_node()
	return node if node is SoakPart and node.is_inside_tree() else null
