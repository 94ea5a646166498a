extends RefCounted
## An object with a marker.

@export_custom(Heirloom.INJECT, "", 0) var score: BenchScore
