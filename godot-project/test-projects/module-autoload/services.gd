extends HeirloomModuleHost


class Base:
	extends HeirloomModule
	static var PROVIDERS = {"title": {"use": make_title}, "node": {"use": Node2D}}
	static var TREE_EXPORTS = ["node", "title"]

	static func make_title():
		while "building" in OS.get_cmdline_user_args():
			await Engine.get_main_loop().process_frame
		return "Gems"

	func disable():
		print("> disable Base")


class Game:
	extends HeirloomModule
	static var IMPORTS = [Base]

	func enable():
		if "enabling" in OS.get_cmdline_user_args():
			await get_host().get_tree().create_timer(60).timeout

	func disable():
		print("> disable Game")
		await Engine.get_main_loop().create_timer(60).timeout

	func abort():
		print("> abort Game")


func _init():
	root_module = Game
