extends Node
## An entity that collects all of its parts.

@export_custom(Heirloom.CHILD, "", 0) var parts: Array[BenchPart]
