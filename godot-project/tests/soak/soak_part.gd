class_name SoakPart
extends SoakNode
## A component, and a node to provide. It needs nothing, so nobody waits for it to load.
