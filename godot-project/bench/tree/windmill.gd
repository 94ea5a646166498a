extends Node
## Provides a variable, which is watched while it has a user.

@export_custom(Heirloom.PROVIDE, "", 0) var wind := 1
