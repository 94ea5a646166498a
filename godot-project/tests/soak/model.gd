class_name SoakModel
## Who answers, by a plain walk up the tree with nothing remembered.

const RESERVED := &"reserved"
## The node can't load.
const BLOCKED := &"blocked"
const _ABSENT := &"absent"
const _NOTHING := &"nothing"


static func required(node: SoakNode, key: String):
	var answer = _answer(node, key)
	return BLOCKED if answer is StringName else answer


static func optional(node: SoakNode, key: String, own = null):
	var answer = _answer(node, key)
	if answer is not StringName:
		return answer
	return BLOCKED if answer == RESERVED else own


static func parts(parent: Node) -> Array:
	return parent.get_children().filter(func(child): return child is SoakPart)


static func parts_below(top: Node) -> Array:
	var found := []
	for child in top.get_children():
		found += ([child] if child is SoakPart else []) + parts_below(child)
	return found


## Whether it, or a node that it waits for however indirectly, lacks an answer.
static func is_blocked(node: SoakNode) -> bool:
	return reach(node).any(func(other): return other.expected().values().has(BLOCKED))


## The node, and those that it waits for however indirectly.
static func reach(node: SoakNode) -> Array:
	var reached := [node]
	var next := 0
	while next < reached.size():
		for other in reached[next].awaited():
			if other not in reached:
				reached.append(other)
		next += 1
	return reached


static func ready_order(node: Node) -> Array:
	var order := []
	for child in node.get_children():
		order += ready_order(child)
	return order + [node]


static func provider_id(node: SoakNode, key: String) -> int:
	var parent := node.get_parent()
	if parent is not SoakNode:
		return int(key in node.world.autoload.values)
	return parent.get_instance_id() if key in parent.values else provider_id(parent, key)


static func is_restricted(node: SoakNode) -> bool:
	var parent := node.get_parent()
	return parent is SoakNode and (parent.restricts or is_restricted(parent))


static func _answer(node: SoakNode, key: String):
	var above: Node = node
	while above is SoakNode:
		if key in above.fakes:
			return above.fakes[key]
		above = above.get_parent()
	var own := node.gifts.merged(node.inherited)
	return own[key] if key in own else _from_above(node, key)


static func _from_above(node: SoakNode, key: String):
	var above := node.get_parent()
	while above is SoakNode:
		if key in above.values:
			return _if_present(above.values[key])
		if key == "service" and above.host:
			return above.host.request(key) if above.host_runs else RESERVED
		if key == "TreeScore" and "TreeBonusScore" in above.values:
			return above.values["TreeBonusScore"]
		if key in above.gifts or key in above.inherited:
			return above.gifts.merged(above.inherited)[key]
		above = above.get_parent()
	return _if_present(node.world.autoload.values.get(key, node.defaults.get(key, _NOTHING)))


static func _if_present(value):
	if typeof(value) != TYPE_OBJECT:
		return value
	var is_gone: bool = (
		not is_instance_valid(value) or (value is Node and not value.is_inside_tree())
	)
	return _ABSENT if is_gone else value
