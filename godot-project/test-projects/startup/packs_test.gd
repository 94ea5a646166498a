extends TreeCase
## A resource pack replaces the engine's list of global classes with its own.


func test_the_games_classes_and_those_of_every_pack_work():
	TestPacks.load_class("ModScore", "TreeScore", "var points := 3")
	TestPacks.load_class("ModPlayer", "TreePlayer")
	var level = add(stage, probe("Level", [provide("score := ModScore.new()")]))
	add(level, load("res://mods/mod_player.gd").new())
	var members := [inject("bonus: ModScore"), inject("score: TreeScore")]
	members.append(marked("SIBLING", "player: TreePlayer"))
	members.append(marked("SIBLING", "modded: Array[ModPlayer]"))
	members.append(inject("seen", "view, key=TreeScore"))
	var user = add(level, probe("User", members))
	assert_eq([user.bonus, user.score], [level.score, level.score])
	assert_eq([[user.player], user.modded], [[level.get_child(0)], [level.get_child(0)]])
	assert_same(Heirloom.component(level, "TreePlayer"), user.player)
	assert_same(user.seen, Heirloom.view(level.score))
	assert_eq(user.seen.points, 3)
