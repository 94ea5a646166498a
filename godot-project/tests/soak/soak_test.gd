extends TestCase
## SOAK_OPERATIONS and SOAK_SEED in the environment change the length and the seed.

const OPERATIONS_PER_WORLD := 2000
## A leak of eight bytes an operation would pass this in a full soak.
const GROWTH_LIMIT := 4 * 1024 * 1024


func from_environment(variable: String, default: int) -> int:
	return int(OS.get_environment(variable)) if OS.has_environment(variable) else default


func resident_bytes() -> int:
	var pages := FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")[1]
	return int(pages) * 4096


## Random wiring is often wrong, and Heirloom says so. Anything else in the log fails the test.
func drop_wiring_errors():
	for type in [Logger.ERROR_TYPE_ERROR, Logger.ERROR_TYPE_WARNING]:
		while engine_log.take(type, ["/root/Stage/", "`"]):
			pass


## Returns how many operations it made.
func soak_one_world(world_seed: int) -> int:
	# So that a crash, too, can be replayed.
	print("SOAK_SEED=%d" % world_seed)
	var world := SoakWorld.new(stage, world_seed)
	var steps := 0
	while world.operations < OPERATIONS_PER_WORLD and world.disagreements.is_empty():
		await world.step()
		steps += 1
		if steps % 100 == 0:
			await frames()
			world.compare()
	assert_eq(world.disagreements.slice(0, 1), [], "SOAK_SEED=%d" % world_seed)
	if world.disagreements.is_empty():
		assert_true(world.nested_operations > 20 and world.agreements > 200, "the world was alive")
	world.dismantle()
	await frames()
	drop_wiring_errors()
	assert_no_errors("SOAK_SEED=%d" % world_seed)
	return world.operations


func test_random_operations_agree_with_a_plain_model_in_flat_memory():
	timeout_seconds = INF
	set_setting("autoload/SoakAutoload", "res://soak/soak_node.gd")
	var goal := from_environment("SOAK_OPERATIONS", 20000)
	var world_seed := from_environment("SOAK_SEED", 1)
	# From its second `await` on, a function keeps one more object: its first state.
	await frames()
	var done := 0
	var warm_objects := 0.0
	var warm_bytes := 0
	while done < goal and failures.is_empty():
		done += await soak_one_world(world_seed)
		world_seed += 1
		if warm_bytes == 0 and done >= goal / 4.0:
			warm_objects = Performance.get_monitor(Performance.OBJECT_COUNT)
			warm_bytes = resident_bytes()
	if not failures.is_empty():
		return
	var growth := resident_bytes() - warm_bytes
	print(
		(
			"Soaked %d operations; memory grew by %d KiB after the first quarter"
			% [done, growth / 1024.0]
		)
	)
	assert_true(
		Performance.get_monitor(Performance.OBJECT_COUNT) <= warm_objects, "no objects pile up"
	)
	# valgrind holds freed blocks back, to catch their use.
	assert_true(
		growth < GROWTH_LIMIT or OS.has_environment("SOAK_UNDER_VALGRIND"), "memory is flat"
	)
