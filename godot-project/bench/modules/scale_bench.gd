extends "module_case.gd"
## Whether a module costs more to check, start and stop when there are many. Each has a provider
## that injects its imports' exports, and a variable for it.

const FEW := 1_000
const MANY := 10_000
const SOURCE := """
static var PROVIDERS := {}
static var EXPORTS := []
static var INJECT := []
var depth: int
func enable() -> void:
	depth += 1
"""


func _rows() -> void:
	for shape: String in ["chain", "diamonds"]:
		var title := "start and stop per module, %s, 10,000 : 1,000" % shape
		ratio(title, "%s %d" % [shape, MANY], "%s %d" % [shape, FEW], "<= 1.5")


func _with_addon() -> void:
	var modules: Array[GDScript] = []
	for i in MANY:
		modules.append(make_module([], SOURCE))
	for shape: String in ["chain", "diamonds"]:
		_wire(modules, shape)
		for sample in 3:
			for count: int in [FEW, MANY]:
				var host := add_host(modules[count - 1])
				time("%s %d" % [shape, count], count, _start_and_stop.bind(host, count))
				host.free()
	# The engine frees a chain of scripts by recursion, and crashes at exit if a static variable
	# holds another script's lambda.
	for module in modules:
		module.set("IMPORTS", [])
		module.set("PROVIDERS", {})


func _start_and_stop(host: Node, count: int) -> void:
	host.call("start")
	var depth: int = host.call("request", str(count - 1))
	expect(depth >= count * 2.0 / 3.0, "every provider was built")
	host.call("stop")


## Any module whose index is a multiple of three is the root of all before it.
func _wire(modules: Array[GDScript], shape: String) -> void:
	var deeper := func(first := 0, second := 0) -> int: return maxi(first, second) + 1
	for i in MANY:
		var imports: Array[GDScript] = []
		var injected: Array[String] = []
		for import in _imports_of(i, shape):
			imports.append(modules[import])
			injected.append(str(import))
		var module := modules[i]
		module.set("IMPORTS", imports)
		module.set("PROVIDERS", {str(i): {"use": deeper, "inject": injected}})
		module.set("EXPORTS", [str(i)])
		module.set("INJECT", [{"token": str(i), "property": "depth"}])


func _imports_of(index: int, shape: String) -> PackedInt32Array:
	if index == 0:
		return []
	if shape == "chain" or index % 3 == 1:
		return [index - 1]
	return [index - 2] if index % 3 == 2 else [index - 2, index - 1]
