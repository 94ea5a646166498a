@tool
extends Timer
## Runs the check in another process, where the static variables of modules have their values,
## and the whole project can be read. One runs at a time, and a newer request ends an older one.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")

## Emitted with the text of the check's report, which is empty if it gave none.
signal reported(json: String)
signal started

## The scenes that have been checked, or are being, since a file last changed.
var _current: PackedStringArray = []
var _scene := ""
var _process := {}
var _started_msec := 0
var _time_limit_msec: int
var _report: String
var _log: String


## [param file] names its report and its log.
func _init(file: String, time_limit_seconds: int) -> void:
	var folder := EditorInterface.get_editor_paths().get_project_settings_dir()
	_report = ProjectSettings.globalize_path(folder.path_join(file + ".json"))
	_log = ProjectSettings.globalize_path(folder.path_join(file + ".log"))
	_time_limit_msec = time_limit_seconds * 1000
	wait_time = 0.1
	timeout.connect(_poll)


func _exit_tree() -> void:
	_end()


## Notes that a file has changed, so that no earlier report can be trusted.
func expire() -> void:
	_current.clear()


## Checks the scene as it is saved, with the project's autoloads, unless its report is current.
## With an empty path, it checks the whole project.
func run(scene_path: String) -> void:
	if scene_path in _current:
		return
	if _process:
		_current.erase(_scene)
	_end()
	_scene = scene_path
	_current.append(scene_path)
	DirAccess.remove_absolute(_report)
	var addon: String = get_script().resource_path.get_base_dir().get_base_dir()
	var arguments: PackedStringArray = ["--headless", "--quiet"]
	arguments.append_array(["--path", ProjectSettings.globalize_path("res://")])
	# Otherwise each run would push one of the game's own logs out of user://logs.
	arguments.append_array(["--log-file", _log])
	arguments.append_array(["--script", addon.path_join("check.gd")])
	arguments.append_array(["--", "--json=" + _report])
	if scene_path:
		arguments.append(scene_path)
	_process = OS.execute_with_pipe(OS.get_executable_path(), arguments, false)
	_started_msec = Time.get_ticks_msec()
	if _process:
		start()
		started.emit()
	else:
		reported.emit("")


func _poll() -> void:
	# A full pipe would block the check.
	for pipe: FileAccess in [_process.stdio, _process.stderr]:
		pipe.get_buffer(1 << 16)
	var is_late := Time.get_ticks_msec() - _started_msec > _time_limit_msec
	if OS.is_process_running(_process.pid) and not is_late:
		return
	_end()
	reported.emit(FileAccess.get_file_as_string(_report))


func _end() -> void:
	stop()
	if _process and OS.is_process_running(_process.pid):
		OS.kill(_process.pid)
	_process = {}
