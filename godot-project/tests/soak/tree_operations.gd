class_name SoakTreeOperations
## Changes to the tree, as far as Godot allows them where they are made.

const MAX_NODES := 32

var _world


func _init(world):
	_world = world


func common() -> Array:
	return [spawn, spawn, spawn, spawn, move, move, remove, sort, destroy]


func rare() -> Array:
	return [destroy_later, add_or_free_host, add_or_free_host, add_or_free_host]


func spawn(parent: SoakNode):
	if _world.nodes.size() >= MAX_NODES:
		destroy(_world.pick(_world.nodes.filter(is_instance_valid)))
		return
	var branch := _new_node()
	for extra in _world.random.randi_range(0, 2):
		branch.add_child(_new_node())
	_attach(branch, parent)


func move(node: SoakNode):
	remove(node)
	var parent: SoakNode = _world.any_node()
	if node.get_parent() == null and parent != node and not node.is_ancestor_of(parent):
		_attach(node, parent)


func remove(node: SoakNode):
	if node != _world.root and node.get_parent():
		_while_locked(node.get_parent().remove_child.bind(node))


func sort(node: SoakNode):
	if node != _world.root and node.get_parent():
		_while_locked(node.get_parent().move_child.bind(node, _world.pick([0, -1])))


func destroy(node: SoakNode):
	var goes := func(other): return other == node or node.is_ancestor_of(other)
	if node != _world.root and not _world.busy.any(goes):
		_world.history.append("frees %s" % node.name)
		_world.nodes = _world.nodes.filter(
			func(other): return is_instance_valid(other) and not goes.call(other)
		)
		_while_locked(func(): node.free())


func destroy_later(node: SoakNode):
	if node != _world.root:
		node.queue_free()


func add_or_free_host(node: SoakNode):
	var host := node.host
	if host == null:
		node.host = HeirloomModuleHost.new()
		node.host.root_module = SoakModule
		node.host.scope = HeirloomProvider.SCOPE_PARENT
		node.host.tree_entered.connect(node.set.bind("host_runs", true))
		_attach(node.host, node)
	elif _world.busy.is_empty():
		node.host = null
		_while_locked(func(): host.free())


func _attach(node: Node, parent: SoakNode):
	_world.history.append("%s under %s" % [node.name, parent.name])
	_world.busy.append_array([parent, node])
	parent.add_child(node)
	_world.busy.resize(_world.busy.size() - 2)


func _while_locked(change: Callable):
	_world.tree_locks += 1
	change.call()
	_world.tree_locks -= 1


func _new_node() -> SoakNode:
	var kinds := SoakKinds.all()
	var kind: String = _world.pick(kinds.keys())
	var node: SoakNode = kinds[kind].new()
	node.name = "%s_%d_%d" % [kind, _world.operations, _world.nodes.size()]
	node.world = _world
	_world.nodes.append(node)
	return node
