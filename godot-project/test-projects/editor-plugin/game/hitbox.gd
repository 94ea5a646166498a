class_name Hitbox
extends HeirloomComponent

var health: Health
