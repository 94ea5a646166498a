extends Node
## The autoload that hand-wired nodes read.

var score := BenchScore.new()
var settings := BenchSettings.new()
var audio := BenchAudio.new()
