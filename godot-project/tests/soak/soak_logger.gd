extends Logger
## Lets the world act while Heirloom logs an error.

var world


func _log_error(_function, _file, _line, _code, _rationale, _notify, _type, _backtraces):
	if world:
		world.meddle(world.root, "a Logger")
