extends Node

const FIRST_LEVEL := "res://meadow.tscn"
