extends TestCase
## Makes modules, hosts and dependents for a test, and records what happens to them in `events`.

const MEMBERS := """
static var IMPORTS = []
static var PROVIDERS = {}
static var EXPORTS = []
static var TREE_EXPORTS = []
static var INJECT = []
static var probe = {}
"""

## So that none is freed during the engine's walk at exit: see the harness's runner.
static var _held_until_exit := []

var events := []
## The latest instance of each made module, by name, held weakly.
var instances := {}

var _made := []


class Gate:
	signal opened


class Reader:
	extends Node
	@export_custom(Heirloom.INJECT, "", 0) var value
	var events := []

	func _loaded():
		events.append("loaded")

	func _unloaded():
		events.append("unloaded")


func after_each():
	for host in stage.find_children("*", "HeirloomModuleHost", true, false):
		host.stop()
	for script in _made:
		script.IMPORTS = []
		script.PROVIDERS = {}
		script.probe = {}


## Upper-case entries of `members` become static variables. Under "register", "enable" and "disable"
## goes a Signal to await, or a Callable that takes the module. `source` is added to the script.
func module(name: String, members := {}, source := "") -> GDScript:
	var script := GDScript.new()
	script.source_code = 'extends "res://modules/fixtures/probe.gd"\n' + MEMBERS + source
	script.reload()
	script.take_over_path("res://made/%s.gd" % name)
	script.probe = {"name": name, "events": events, "instances": instances}
	for member in members:
		if member == member.to_upper():
			script.set(member, members[member])
		else:
			script.probe[member] = members[member]
	_made.append(script)
	_held_until_exit.append(script)
	return script


## A module that gives nodes the key "value".
func serving(name: String, value, members := {}, source := "") -> GDScript:
	var served := {"PROVIDERS": {"value": {"use": value}}, "TREE_EXPORTS": ["value"]}
	return module(name, members.merged(served), source)


## A host that is not in the tree yet.
func new_host(root, properties := {}) -> HeirloomModuleHost:
	var host := HeirloomModuleHost.new()
	host.name = "Host"
	host.root_module = root
	for property in properties:
		host.set(property, properties[property])
	host.started.connect(events.append.bind("started"))
	host.stopped.connect(events.append.bind("stopped"))
	host.failed.connect(events.append.bind("failed").unbind(1))
	return autofree(host)


func add_host(root, properties := {}, parent: Node = stage) -> HeirloomModuleHost:
	var host := new_host(root, properties)
	parent.add_child(host, true)
	return host


## A node that injects the key "value".
func add_reader(parent: Node) -> Reader:
	var reader := Reader.new()
	reader.name = "Reader"
	reader.events = events
	parent.add_child(reader, true)
	return reader


func instance(name: String):
	return instances[name].get_ref()


## The events since the last call.
func take_events() -> Array:
	var taken := events.duplicate()
	events.clear()
	return taken


func events_like(pattern: String) -> Array:
	return events.filter(func(event): return event.match(pattern))


func until_event(event: String):
	var end := Time.get_ticks_msec() + 3000
	while event not in events and Time.get_ticks_msec() < end:
		await frames()
	assert_true(event in events, event)


func assert_all_released():
	var alive := instances.keys().filter(func(name): return instance(name) != null)
	assert_eq(alive, [], "modules that are still alive")
