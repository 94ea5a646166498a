extends Node
## The main scene of both exports: runs the case that is named after `--`, once, and quits.


func _ready() -> void:
	var case: BenchCase = (load(OS.get_cmdline_user_args()[0]) as GDScript).new()
	add_child(case)
	# Cases add nodes as a running game does, not while the main scene is still entering.
	await case.next_frame()
	if "--count" in OS.get_cmdline_user_args():
		_start_counting()
	var with_addon := OS.has_feature("with_addon")
	case.expect(ClassDB.class_exists(&"Heirloom") == with_addon, "only one export has the addon")
	@warning_ignore_start("redundant_await")
	if with_addon:
		case._rows()
		await case._with_addon()
	else:
		await case._without_addon()
	await case.next_frame()
	print("finished")
	get_tree().quit()


# callgrind would take minutes over the engine's start.
func _start_counting() -> void:
	var control := OS.create_process("callgrind_control", ["--instr=on", str(OS.get_process_id())])
	while OS.is_process_running(control):
		OS.delay_msec(1)
