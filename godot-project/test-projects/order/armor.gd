class_name Armor
extends Node
