class_name Layout
extends Resource
## What a level puts in each arena. Positions are relative to the arena's centre.

## Where entities may go, and gems appear.
@export var bounds := Rect2()
## Each enemy, by where it starts.
@export var enemies: Dictionary[Vector2, PackedScene] = {}


## A place within the bounds.
func random_spot(random: RandomNumberGenerator) -> Vector2:
	return bounds.position + bounds.size * Vector2(random.randf(), random.randf())
