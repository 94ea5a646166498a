class_name GameModule
extends HeirloomModule

static var IMPORTS = [SavesModule]
static var TREE_EXPORTS = [Saves]

var _reports := 0


func register():
	register_debug_plugin("Session", _report)


func _report():
	_reports += 1
	return {"slot": "Café [b]2[/b]", "spawn": Vector2(64, 32), "reports": _reports}
