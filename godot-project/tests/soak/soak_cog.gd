class_name SoakCog
extends SoakNode
## What cogs look for. Godot leaks a script that has an array of its own class.
