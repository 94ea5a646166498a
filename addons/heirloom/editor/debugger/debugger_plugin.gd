@tool
extends EditorDebuggerPlugin
## Gives each debugger session its Heirloom tab, and hands it the game's answers.

const Tab := preload("tab.gd")

var _tabs: Dictionary[int, Tab] = {}


func _setup_session(session_id: int) -> void:
	var session := get_session(session_id)
	_tabs[session_id] = Tab.new(session)
	session.add_session_tab(_tabs[session_id])


func _has_capture(capture: String) -> bool:
	return capture == "heirloom"


func _capture(message: String, data: Array, session_id: int) -> bool:
	if message != "heirloom:snapshot":
		return false
	_tabs[session_id].show_snapshot(data[0])
	return true
