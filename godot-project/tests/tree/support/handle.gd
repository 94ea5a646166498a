class_name TreeHandle
extends Object
