extends "module_case.gd"
## Whether independent modules await side by side.

const SLOW := """
func enable() -> void:
	var end := Time.get_ticks_usec() + 100_000
	while Time.get_ticks_usec() < end:
		await get_host().get_tree().process_frame
"""


func _rows() -> void:
	ratio("start, ten modules that await 100 ms : one", "ten", "one", "< 2", "ms")


func _with_addon() -> void:
	for count: int in [1, 10]:
		var imports: Array[GDScript] = []
		for i in count:
			imports.append(make_module([], SLOW))
		var host := add_host(make_module(imports))
		var start := Time.get_ticks_usec()
		var started: bool = await host.call("start")
		var milliseconds := (Time.get_ticks_usec() - start) / 1000.0
		expect(started and milliseconds >= 100.0, "the modules awaited, and started")
		record("one" if count == 1 else "ten", milliseconds)
		host.free()
