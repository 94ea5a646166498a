extends Node
## Quits on its third frame, at the point of the host's life that the user argument names.

@export_custom(Heirloom.INJECT, "", 0) var title: String


func _ready():
	await get_tree().process_frame
	print("> first frame")
	if "stopping" in OS.get_cmdline_user_args():
		get_node("/root/Services").stop()
	await get_tree().process_frame
	print("> quit")
	get_tree().quit()


func _loaded():
	print("> loaded ", title)
