class_name PartHitbox
extends TreeProbe

@export_custom(Heirloom.SIBLING, "", 0) var health: PartHealth
