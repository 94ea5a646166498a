class_name SoakNode
extends Node
## A node of the soak. It carries the model's record of what it was told to provide, and lets the
## world act inside its callbacks.

## Key → value, or SoakModel.RESERVED.
var values := {}
var fakes := {}
var gifts := {}
var inherited := {}
var defaults := {}
## Whether the score is given only as a view below it.
var restricts := false
## A child that serves this node's descendants.
var host: HeirloomModuleHost
var host_runs := false

## A SoakWorld. Typed, it would close a circle of scripts, which Godot leaks at exit.
var world
## Between `_loaded` and `_unloaded`.
var active := false
var loads := 0
## Its removal has begun.
var leaving := false
## As they were at the last comparison.
var was_active := false
var last_loads := 0
var last_expected := {}


## Variable → what the model says that it holds, or SoakModel.BLOCKED. Empty for a non-dependent.
func expected() -> Dictionary:
	return {}


## The nodes that must load before it, unless they wait for it too.
func awaited() -> Array:
	return []


func _enter_tree():
	world.meddle(self, "_enter_tree")


func _ready():
	world.meddle(self, "_ready")


func _exit_tree():
	world.meddle(self, "_exit_tree")
	leaving = false


func _loaded():
	if active:
		world.disagree(self, "got _loaded twice")
	if leaving:
		world.disagree(self, "got _loaded as it left")
	active = true
	loads += 1
	world.load_order.append(self)
	world.meddle(self, "_loaded")


func _unloaded():
	if not active:
		world.disagree(self, "got _unloaded without _loaded")
	active = false
	world.meddle(self, "_unloaded")
