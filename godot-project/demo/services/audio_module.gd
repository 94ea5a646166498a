class_name AudioModule
extends HeirloomModule
## Makes the sounds. It imports the settings, so it starts after them.

static var IMPORTS := [SettingsModule]
## "inject" lists the arguments of the service's _init.
static var PROVIDERS := {SoundBank: {"use": SoundBank, "inject": [Settings]}}
static var TREE_EXPORTS := [SoundBank]

## A variable of a capability's type is set before the module starts.
var sounds: SoundBank


func enable() -> void:
	sounds.synthesise()
