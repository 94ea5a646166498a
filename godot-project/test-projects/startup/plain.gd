extends Node
## The first node to enter after the root. It has no markers.


func _ready():
	Heirloom.provide(self, "plain", "flavour")
