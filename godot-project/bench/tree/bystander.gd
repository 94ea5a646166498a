extends Node2D
## Has a script, but no marker.

var speed := 1.0
