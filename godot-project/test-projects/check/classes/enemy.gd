class_name Enemy
extends Node
