class_name TreeCase
extends TestCase
## Builds trees of probes. A level provides a `TreeScore`, and a coin injects one. Nodes are made
## outside the tree, and are freed after the test wherever they are.


func before_each():
	TreeProbe.events.clear()


## Every event of the probes since the last call.
func timeline() -> Array:
	var events := TreeProbe.events.duplicate()
	TreeProbe.events.clear()
	return events


## The loads and unloads since the last call.
func story() -> Array:
	return timeline().filter(func(event): return event.ends_with("loaded"))


func named(node: Node, node_name: String):
	node.name = node_name
	return autofree(node)


func plain(node_name := "Plain"):
	return named(Node.new(), node_name)


func new_level(node_name := "Level"):
	return named(TreeLevel.new(), node_name)


func new_coin(node_name := "Coin"):
	return named(TreeCoin.new(), node_name)


## A probe whose script has these members.
func probe(node_name: String, members := [], base := "TreeProbe"):
	return named(compile(members, base).new(), node_name)


func compile(members: Array, base := "TreeProbe") -> GDScript:
	var script := GDScript.new()
	script.source_code = "extends %s\n%s\n" % [base, "\n".join(members)]
	script.reload()
	return script


## Adds the child, and returns it.
func add(parent: Node, child: Node):
	parent.add_child(child)
	return child


## Adds the children, and returns the parent.
func nest(parent: Node, children: Array):
	for child in children:
		parent.add_child(child)
	return parent


## Provides a new score on the node, and returns it.
func give_score(node: Node) -> TreeScore:
	var score := TreeScore.new()
	Heirloom.provide(node, score)
	return score


func pack(root: Node) -> PackedScene:
	for node in root.find_children("*", "", true, false):
		if node.owner == null:
			node.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	return scene


## Calls the action the first time only.
func once(action: Callable) -> Callable:
	var pending := [action]
	return func():
		if pending:
			pending.pop_back().call()


## Reuses freed memory, as any game would, so that a dangling pointer shows.
func churn():
	var junk := []
	for size in range(600, 2200, 4):
		junk.append(PackedByteArray())
		junk[-1].resize(size)
		junk[-1].fill(255)
	await frames(3)


func marked(marker: String, declaration: String, options := "") -> String:
	return '@export_custom(Heirloom.%s, "%s", 0) var %s' % [marker, options, declaration]


func inject(declaration: String, options := "") -> String:
	return marked("INJECT", declaration, options)


func provide(declaration: String, options := "") -> String:
	return marked("PROVIDE", declaration, options)
