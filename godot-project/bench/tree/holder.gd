extends Node2D
## Stands where the provider does, in the export without the addon.

var score: BenchScore = Services.score
var settings: BenchSettings = Services.settings
var audio: BenchAudio = Services.audio
