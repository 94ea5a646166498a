extends BenchTarget
## One of a flock.

@export_custom(Heirloom.SIBLING, "", 0) var others: Array[BenchTarget]
