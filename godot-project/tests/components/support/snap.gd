class_name PartSnap
extends HeirloomComponent

var move: PartMove
