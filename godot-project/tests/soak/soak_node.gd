class_name SoakNode
extends Node
## A node of the soak. It carries the model's record of what it was told to provide, and lets the
## world act inside its callbacks.

## Key → value, or SoakModel.RESERVED.
var values := {}
var fakes := {}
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
## As they were at the last comparison.
var last_loads := 0
var last_expected := {}


## Variable → what the model says that it holds, or SoakModel.BLOCKED. Empty for a non-dependent.
func expected() -> Dictionary:
	return {}


func _ready():
	world.meddle(self, false)


func _loaded():
	if active:
		world.disagree(self, "got _loaded twice")
	active = true
	loads += 1
	world.meddle(self, true)


func _unloaded():
	if not active:
		world.disagree(self, "got _unloaded without _loaded")
	active = false
	world.meddle(self, false)
