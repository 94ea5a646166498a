class_name Keyboard
extends HeirloomComponent
## Steers by the team's keys, and takes over from the autopilot when one is pressed.

@export_custom(Heirloom.INJECT, "", 0) var team: Team
## Removing a component changes the answer: once the autopilot is freed, this becomes null.
@export_custom(Heirloom.SIBLING, "optional", 0) var autopilot: Autopilot

var mover: Mover


func _physics_process(_delta: float) -> void:
	var keys := team.actions
	var heading := Input.get_vector(keys + "_left", keys + "_right", keys + "_up", keys + "_down")
	if not autopilot:
		mover.heading = heading
	elif heading:
		autopilot.queue_free()
