class_name Entity
extends Node2D
## Something that moves in an arena. What it does comes from its children, the components.
