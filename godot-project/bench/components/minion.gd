extends BenchTarget
## A child that has a dependency of its own.

@export_custom(Heirloom.INJECT, "optional", 0) var score: BenchScore
