extends "ticker.gd"
## Would be called each frame, if it had its value.

@export_custom(Heirloom.INJECT, "", 0) var wind: int
