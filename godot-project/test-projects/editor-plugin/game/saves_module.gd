class_name SavesModule
extends HeirloomModule

static var PROVIDERS = {Saves: {"use": Saves}}
static var EXPORTS = [Saves]


func enable():
	await Engine.get_main_loop().create_timer(0.04).timeout
