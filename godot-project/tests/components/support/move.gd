class_name PartMove
extends HeirloomComponent

var snap: PartSnap
