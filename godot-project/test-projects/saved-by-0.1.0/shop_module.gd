extends HeirloomModule

static var PROVIDERS := {Purse: {"use": Purse}}
static var TREE_EXPORTS := [Purse]
