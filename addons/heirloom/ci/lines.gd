extends RefCounted
## Cuts a pipe's bytes into lines, so that no message or character is split between two reads.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")

const NEWLINE: int = 10

var _pipe: FileAccess
var _unread: PackedByteArray = []


func _init(pipe: FileAccess) -> void:
	_pipe = pipe


## Collects what has arrived, without waiting. Returns whether anything had.
func read() -> bool:
	var bytes: PackedByteArray = _pipe.get_buffer(65536)
	_unread.append_array(bytes)
	return not bytes.is_empty()


## Removes and returns the complete lines, and at the [param end] an unfinished one too.
func take(end: bool) -> PackedStringArray:
	var size: int = _unread.size() if end or _unread.is_empty() else _unread.rfind(NEWLINE) + 1
	if size == 0:
		return []
	var text: String = _unread.slice(0, size).get_string_from_utf8()
	_unread = _unread.slice(size)
	return text.replace("\r\n", "\n").trim_suffix("\n").split("\n")
