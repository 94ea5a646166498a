extends TreeCase

const SCENE := "res://tree/support/without_code.tscn"


func on_thread(job: Callable):
	var thread := Thread.new()
	thread.start(job)
	while thread.is_alive():
		await frames()
	return thread.wait_to_finish()


func test_a_scene_loaded_on_a_thread_works():
	if needs_threads():
		return
	# The worker of load_threaded_request sometimes leaks the engine's own token, failing the run.
	var packed = await on_thread(
		func(): return ResourceLoader.load(SCENE, "", ResourceLoader.CACHE_MODE_IGNORE)
	)
	var scene = add(stage, packed.instantiate())
	assert_eq(scene.get_node("Provider/Title").text, "Heirloom")


func test_scenes_instantiated_on_many_threads_work():
	if needs_threads():
		return
	var scene := pack(
		nest(new_level(), [new_coin(), nest(HeirloomProvider.new(), [HeirloomDependent.new()])])
	)
	var threads := []
	for index in 4:
		threads.append(Thread.new())
		threads[-1].start(func(): return range(50).map(func(_copy): return scene.instantiate()))
	for thread in threads:
		# A browser starts a thread beyond its pool only while the main one isn't blocked.
		while thread.is_alive():
			await frames()
		for level in thread.wait_to_finish():
			assert_same(add(stage, level).get_node("Coin").score, level.score)


func test_a_scene_that_was_in_the_tree_can_be_freed_on_a_thread():
	if needs_threads():
		return
	var level = add(stage, nest(new_level(), [new_coin(), HeirloomProvider.new()]))
	var id: int = level.score.get_instance_id()
	stage.remove_child(level)
	await on_thread(func(): level.free())
	await frames(2)
	assert_false(is_instance_id_valid(id))
	assert_eq(add(add(stage, new_level()), new_coin()).loads, 1)


func test_a_scene_that_was_in_the_tree_can_be_rearranged_on_a_thread():
	if needs_threads():
		return
	var level = add(stage, nest(new_level(), [new_coin()]))
	stage.remove_child(level)
	var inner = new_level("Inner")
	await on_thread(func(): level.get_node("Coin").reparent(add(level, inner)))
	add(stage, level)
	assert_same(inner.get_node("Coin").score, inner.score)
