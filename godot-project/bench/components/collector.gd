extends Node
## Collects children that need nothing.

@export_custom(Heirloom.CHILD, "", 0) var targets: Array[BenchTarget]
