class_name Palette
extends Resource
