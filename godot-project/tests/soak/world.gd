class_name SoakWorld
## Changes a small tree at random, also from inside callbacks, and compares it with the model.

var operations := 0
var nested_operations := 0
## How often a loaded node was found to hold what the model says.
var agreements := 0
var disagreements := []

var random := RandomNumberGenerator.new()
var root: SoakNode
## Every node but the root, in or out of the tree.
var nodes := []
## The nodes that are in a callback or being added, which Godot doesn't allow to be freed.
var busy := []
## Above zero where Godot may refuse to add or remove children.
var tree_locks := 0
## What this step has done, to explain a disagreement.
var history := []

var _values := SoakValueOperations.new(self)
var _tree := SoakTreeOperations.new(self)
var _nested_budget := 0


func _init(stage: Node, random_seed: int):
	random.seed = random_seed
	root = SoakNode.new()
	root.world = self
	stage.add_child(root)


func step():
	history.clear()
	_nested_budget = 3
	var operation := _operate(true)
	var was_one_value_change := _nested_budget == 3 and operation in _values.common()
	_nested_budget = 0
	compare(was_one_value_change)


## With `strictly`, a node whose answers are the same as last time must not have loaded again.
func compare(strictly := false):
	nodes = nodes.filter(is_instance_valid)
	var running_hosts := 0
	for node in [root] + nodes:
		if not node.is_inside_tree():
			if node.active:
				disagree(node, "is loaded outside the tree")
			continue
		running_hosts += int(node.host != null and node.host_runs)
		var expected: Dictionary = node.expected()
		if expected:
			_compare_node(node, expected)
			# Of all values only a target can come from two providers, and a new provider is a change.
			expected["provider"] = (
				SoakModel.provider_id(node, "target") if "target" in expected else 0
			)
			if strictly and node.loads != node.last_loads and expected == node.last_expected:
				disagree(node, "was disturbed")
		node.last_loads = node.loads
		node.last_expected = expected
	if SoakModule.enabled != running_hosts:
		disagree(root, "has %d modules enabled, not %d" % [SoakModule.enabled, running_hosts])


## Called from a node's callbacks.
func meddle(node: SoakNode, may_change_tree: bool):
	if _nested_budget == 0 or random.randf() > 0.25:
		return
	_nested_budget -= 1
	nested_operations += 1
	var locks := 0 if may_change_tree else 1
	history.append("in a callback of %s {" % node.name)
	busy.append(node)
	tree_locks += locks
	_operate(tree_locks == 0)
	tree_locks -= locks
	busy.pop_back()
	history.append("}")


func disagree(node: SoakNode, complaint: String):
	var facts := [operations, node.name, complaint, " ".join(history), Heirloom.explain(node)]
	disagreements.append("operation %d: %s %s, after: %s\n%s" % facts)


func dismantle():
	for node in [root] + nodes:
		if is_instance_valid(node):
			node.free()
	_values = null
	_tree = null


## Mostly one in the tree, so that the tree stays full.
func any_node() -> SoakNode:
	for attempt in 2:
		var node = pick(nodes) if nodes and random.randf() < 0.9 else root
		if is_instance_valid(node) and (attempt == 1 or node.is_inside_tree()):
			return node
	return root


func pick(choices: Array):
	return choices[random.randi() % choices.size()]


func _operate(may_change_tree: bool) -> Callable:
	operations += 1
	var is_rare := random.randf() < 0.1
	var choices := _values.rare() if is_rare else _values.common()
	if may_change_tree:
		choices += _tree.rare() if is_rare else _tree.common()
	var operation: Callable = pick(choices)
	var node := any_node()
	history.append("%s(%s)" % [operation.get_method(), node.name])
	operation.call(node)
	return operation


func _compare_node(node: SoakNode, expected: Dictionary):
	var can_load := not expected.values().has(SoakModel.BLOCKED)
	if node.active != can_load or Heirloom.is_loaded(node) != can_load:
		disagree(node, "should be %s: %s" % ["loaded" if can_load else "unloaded", expected])
	elif can_load:
		agreements += 1
		for variable in expected:
			var actual = node.get(variable)
			var wanted = expected[variable]
			if not (
				actual == wanted
				if wanted is Array
				else is_same(actual, wanted) or (actual == null and wanted == null)
			):
				disagree(node, "has %s = %s, not %s" % [variable, actual, wanted])
