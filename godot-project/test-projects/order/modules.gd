extends RefCounted
## Makes the modules of a drawing, and their host. They print their steps and its signals.
##
## A name that ends in "Module" is a module, with its imports drawn below it. The node "Host" has
## the note "runs SomeModule", and then any "property = value".

const Source := preload("source.gd")
const NOTES := {
	"tree-exports (\\w+)":
	'static var PROVIDERS = {$1: {"use": $1}}\nstatic var TREE_EXPORTS = [$1]',
	"(enable|disable) awaits (\\d+) frames?": "var ${1}_frames = $2",
	"enable never returns": "var enable_frames = INF",
}
const STEPS := """
static var IMPORTS = []
static var title = ""
func register(): _say("register")
func enable(): await _step("enable")
func disable(): await _step("disable")
func abort(): _say("abort")
func _step(step):
	_say(step)
	var frames = get(step + "_frames")
	if frames:
		while frames > 0:
			await Engine.get_main_loop().process_frame
			frames -= 1
		_say(step + " returns")
func _say(words): Engine.get_main_loop().say(title, words)
"""

## How long a start takes to time out, if one of the modules makes it.
var seconds_to_fail := 0.0

var _scripts := {}
var _hangs := false


func _init(rows: Array[Dictionary]):
	for row in rows:
		var members := Source.from_notes(row.notes, NOTES)
		var script := Source.compile("extends HeirloomModule\n" + members + STEPS)
		script.title = row.name
		_scripts[row.name] = script
		_hangs = _hangs or "enable never returns" in row.notes
		if row.parent:
			_scripts[row.parent].IMPORTS.append(script)


static func is_module(row: Dictionary) -> bool:
	return row.name.ends_with("Module")


func make_host(notes: PackedStringArray) -> HeirloomModuleHost:
	var host := HeirloomModuleHost.new()
	host.root_module = _scripts[notes[0].trim_prefix("runs ")]
	for note in notes.slice(1):
		host.set(note.get_slice(" = ", 0), str_to_var(note.get_slice(" = ", 1)))
	var say: Callable = Engine.get_main_loop().say
	host.started.connect(say.bind("Host", "started"))
	host.stopped.connect(say.bind("Host", "stopped"))
	host.failed.connect(say.bind("Host", "failed").unbind(1))
	if _hangs:
		seconds_to_fail = host.enable_timeout
		Heirloom.expect_error("enable() timed out")
	return host
