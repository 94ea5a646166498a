class_name Clock
extends RefCounted
## The time of one round: a countdown, and then play.

## Seconds until play starts.
var countdown := 3.0
## Seconds of play that remain.
var remaining := 0.0


## Lets [param seconds] pass.
func advance(seconds: float) -> void:
	if countdown > 0.0:
		countdown -= seconds
	else:
		remaining = maxf(remaining - seconds, 0.0)


func is_running() -> bool:
	return countdown <= 0.0 and not is_over()


func is_over() -> bool:
	return remaining <= 0.0


# The methods that a ClockView may call.
static func _const_methods() -> Array[StringName]:
	return [&"is_running", &"is_over"]
