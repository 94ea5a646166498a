class_name GameModule
extends HeirloomModule

static var PROVIDERS = {&"title": {"use": Game.make_title}}
static var TREE_EXPORTS = [&"title"]
