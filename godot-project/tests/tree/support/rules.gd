class_name TreeRules
extends Resource
