extends SceneTree


func _initialize() -> void:
	for fault: Dictionary in ClassDB.class_call_static("HeirloomViewGenerator", "faults"):
		print("%s: %s" % [fault["path"], fault["message"]])
	quit()
