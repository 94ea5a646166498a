class_name Health
extends HeirloomComponent

var armor: Armor
