extends Node2D
## Provides the autoload's values, so that one counter serves every way of wiring.

@export_custom(Heirloom.PROVIDE, "", 0) var score: BenchScore = Services.score
@export_custom(Heirloom.PROVIDE, "", 0) var settings: BenchSettings = Services.settings
@export_custom(Heirloom.PROVIDE, "", 0) var audio: BenchAudio = Services.audio
