class_name Team
extends Resource
## Whose arena it is. In main.tscn, a HeirloomProvider above each arena provides one, with no code.

@export var title := "Nobody"
@export var color := Color.WHITE
## The start of the names of the team's input actions, such as "ember" for "ember_left".
@export var actions := ""
## How the HUD names those keys.
@export var keys := ""


# The HUD reads a TeamView, which needs no methods.
static func _const_methods() -> Array[StringName]:
	return []
