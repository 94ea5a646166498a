extends Node
## An autoload that calls Heirloom from a Logger, and from destructors at quit.

static var _last_words := Witness.new()

var _logger := Nosy.new()


class Witness:
	func _notification(what):
		if what == NOTIFICATION_PREDELETE:
			Heirloom.find(null, "anything")
			print("At quit: ", type_string(typeof(Heirloom.graph())))


class Nosy:
	extends Logger
	var node: Node
	var is_inside := false
	var heard := 0

	func _log_message(_message, _error):
		if not is_inside and is_instance_valid(node):
			is_inside = true
			heard += 1
			Heirloom.provide(node, heard, "heard")
			Heirloom.explain(node)
			Heirloom.graph()
			is_inside = false


func _ready():
	Heirloom.provide(self, Witness.new(), "witness")
	_logger.node = self
	OS.add_logger(_logger)


func _exit_tree():
	OS.remove_logger(_logger)
	print("Heard ", _logger.heard, " lines")
