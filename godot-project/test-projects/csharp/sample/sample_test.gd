extends TestCase
## The scripts of docs/csharp.md, which the suite writes into this folder.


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
