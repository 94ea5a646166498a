extends SceneTree


func _initialize() -> void:
	for fault: Dictionary in HeirloomViewGenerator.faults():
		print("%s: %s" % [fault["path"], fault["message"]])
	quit()
