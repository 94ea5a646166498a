class_name GameModule
extends HeirloomModule
## The root module. The autoload services.tscn starts it, so every node can inject what these
## modules export to the tree.

static var IMPORTS := [SettingsModule, AudioModule, HighScoresModule]
