extends TestCase
## The scripts of docs/csharp*.md, which the suite writes into this folder.


func make(file: String) -> Node:
	return load("res://sample/" + file).new()


func test_the_coin_adds_to_the_levels_score():
	var level := make("Level.cs")
	level.add_child(make("Coin.cs"))
	stage.add_child(level)
	assert_eq(level.Points, 1)


func test_the_mixed_sample_is_wired_both_ways():
	var game := make("game.gd")
	var bank := make("Bank.cs")
	var label := make("purse_label.gd")
	game.add_child(bank)
	bank.add_child(label)
	stage.add_child(game)
	assert_eq(label.text, "50 gold")
	game.difficulty = 4
	await frames(2)
	assert_eq(label.text, "25 gold")


func test_the_components_find_each_other():
	var enemy := make("Enemy.cs")
	var hitbox := make("Hitbox.cs")
	enemy.add_child(hitbox)
	enemy.add_child(make("Health.cs"))
	stage.add_child(enemy)
	hitbox.Hit(3)
	assert_eq(enemy.HitPoints, 7)


func test_the_unit_test_passes():
	assert_true(load("res://sample/CoinCheck.cs").AddsOnePoint())


func test_the_guard_hears_the_alarm():
	var barracks := make("Barracks.cs")
	var guard := make("Guard.cs")
	barracks.add_child(guard)
	stage.add_child(barracks)
	assert_false(guard.IsAwake)
	barracks.Drill()
	assert_true(guard.IsAwake)


func test_the_modules_start():
	var services := make("Services.cs")
	stage.add_child(services)
	while services.Gold == 0:
		await frames()
	assert_eq(services.Gold, 200)


func test_the_autoload_serves_the_whole_game():
	assert_true(await tree.root.get_node("Globals").get_child(0).start())
	assert_not_null(Heirloom.find(stage, "IWallet"))


func test_the_container_serves_the_coin():
	var root := make("Root.cs")
	var coin := make("Coin.cs")
	root.add_child(coin)
	stage.add_child(root)
	assert_true(Heirloom.is_loaded(coin))
