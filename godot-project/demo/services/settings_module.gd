class_name SettingsModule
extends HeirloomModule
## Makes the settings.

static var PROVIDERS := {Settings: {"use": Settings}}
## For the modules that import this one.
static var EXPORTS := [Settings]
## For nodes.
static var TREE_EXPORTS := [Settings]
