extends HeirloomComponent

@export_custom(Heirloom.INJECT, "", 0) var purse: Purse

var wheel: Wheel
var title: String
var camera: Camera2D
var clock: Timer
var gradient: Gradient


func _loaded():
	var view: PurseView = HeirloomGuard.of(purse).read()
	purse.spend()
	print("Cart: ", [wheel.name, title, camera.name, clock.name, gradient.get_point_count()])
	print("Purse: ", [view.coins, view.is_empty()])
