extends RefCounted
## The wrappers that a project without Heirloom would write.


class Soldier:
	var health: int:
		get:
			return _soldier.health

	var _soldier: BenchSoldier

	func _init(soldier: BenchSoldier) -> void:
		_soldier = soldier


class Army:
	var gold: int:
		get:
			return _army.gold

	var leader: Soldier:
		get:
			return Soldier.new(_army.leader)

	var _army: BenchArmy

	func _init(army: BenchArmy) -> void:
		_army = army

	func pay(days: int) -> int:
		return _army.pay(days)
