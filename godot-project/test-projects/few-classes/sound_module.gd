extends HeirloomModule

static var PROVIDERS := {"sound": {"use": Sound}}
static var TREE_EXPORTS := ["sound"]


class Sound:
	var volume := 3


# The cart waits meanwhile, which has its callbacks held.
func enable():
	await get_host().get_tree().process_frame
