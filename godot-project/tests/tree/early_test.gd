extends TreeCase
## The option `early`.


func eager(options := "early", marker := "INJECT", type := "TreeScore"):
	return probe("Eager", [marked(marker, "value: " + type, options), "@onready var seen = value"])


func provider(options := "", value := " = TreeScore.new()", more := []):
	return probe("Provider", [provide("score: TreeScore" + value, options)] + more)


func test_it_is_set_before_onready_and_loading_follows_as_usual():
	var score := give_score(stage)
	var node = add(stage, eager())
	assert_same(node.seen, score)
	assert_eq(timeline(), ["Eager entered", "Eager ready", "Eager loaded"])


func test_it_gets_the_variable_of_an_ancestor_that_is_not_ready():
	var node = eager()
	var level = add(stage, nest(provider(), [nest(plain(), [node])]))
	assert_eq([node.seen, node.value, node.loads], [level.score, level.score, 1])


func test_that_does_not_let_anyone_load_before_the_provider():
	Heirloom.reserve(stage, "rules")
	var node = eager()
	var level = add(stage, nest(provider("", " = TreeScore.new()", [inject("rules")]), [node]))
	assert_eq([node.seen, story()], [level.score, []])
	Heirloom.provide(stage, 1, "rules")
	assert_eq(story(), ["Provider loaded", "Eager loaded"])


func test_it_passes_over_variables_that_will_not_answer():
	var node = eager()
	var inner = nest(provider("optional", ""), [nest(provider("fallback"), [node])])
	var level = add(stage, nest(provider(), [inner]))
	assert_same(node.seen, level.score)


func test_a_fallback_serves_it():
	var node = eager()
	var level = add(stage, nest(provider("fallback"), [node]))
	assert_same(node.seen, level.score)


func test_a_provider_that_enters_later_in_the_scene_counts():
	give_score(stage)
	var node = eager()
	var later := HeirloomProvider.new()
	later.scope = HeirloomProvider.SCOPE_PARENT
	later.values = {"TreeScore": TreeScore.new()}
	add(stage, nest(plain(), [node, later]))
	assert_same(node.seen, later.values.TreeScore)


func test_gifts_fakes_and_views_are_early_too():
	var score := TreeScore.new()
	var given = eager()
	Heirloom.give(given, score)
	assert_same(add(stage, given).seen, score)
	var viewer = eager("early, view, key=TreeScore", "INJECT", "Object")
	var level = add(stage, nest(provider(), [viewer]))
	assert_same(viewer.seen, Heirloom.view(level.score))


func test_a_restriction_holds():
	var node = eager()
	var hud = nest(plain("Hud"), [node])
	Heirloom.restrict(hud, TreeScore)
	add(stage, nest(provider(), [hud]))
	expect_error(["`value`", "`early`", "only as a view"])
	assert_null(node.seen)


func test_components_are_set_before_they_enter():
	var timer := Timer.new()
	var nodes := [
		eager("early", "CHILD", "Timer"),
		eager("early", "DESCENDANT", "Timer"),
		eager("early, path=Clock", "CHILD", "Timer")
	]
	for node in nodes:
		add(stage, nest(node, [named(Timer.new(), "Clock")]))
		assert_same(node.seen, node.get_node("Clock"))
	var sibling = eager("early", "SIBLING", "Timer")
	add(stage, nest(plain(), [sibling, timer]))
	assert_same(sibling.seen, timer)


func test_no_answer_yet_is_an_error_and_the_node_still_loads():
	var node = eager()
	var level = nest(provider("", ""), [node])
	level.on_ready = func(): level.score = TreeScore.new()
	add(stage, level)
	expect_error(["/root/Stage/Provider/Eager", "`value`", "`early`", "no value"])
	assert_eq([node.seen, node.value, node.active], [null, level.score, true])


func test_an_answer_that_proves_to_be_another_is_an_error():
	var node = eager()
	var level = nest(provider(), [node])
	level.on_ready = func(): level.score = TreeScore.new()
	add(stage, level)
	expect_error(["`value`", "`early`", "changed since `_ready`"])
	assert_same(node.value, level.score)


func test_no_provider_at_all_is_one_error():
	var node = add(stage, eager())
	expect_error(["`value`", "`early`", "no ancestor or autoload"])
	give_score(stage)
	assert_true(node.active)


func test_an_optional_one_may_have_no_answer():
	assert_true(add(stage, eager("early, optional")).active)


func test_later_changes_and_entries_are_no_error():
	give_score(stage)
	var node = add(stage, eager())
	give_score(stage)
	var level = add(stage, provider())
	node.reparent(level)
	assert_same(node.value, level.score)


func test_it_is_not_for_provide():
	add(stage, provider("early"))
	expect_error(["`score`", "`early`", "`INJECT`"])
