class_name Health
extends Node
