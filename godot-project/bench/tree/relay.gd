extends Node
## Provides a value of its own, and needs one from far above.

@export_custom(Heirloom.INJECT, "", 0) var score: BenchScore
@export_custom(Heirloom.PROVIDE, "", 0) var wind := 1
