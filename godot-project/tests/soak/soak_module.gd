class_name SoakModule
extends HeirloomModule

static var PROVIDERS = {"service": {"use": TreeRules}}
static var TREE_EXPORTS = ["service"]

## How many instances are between `enable` and `disable`.
static var enabled := 0


func enable():
	enabled += 1


func disable():
	enabled -= 1
