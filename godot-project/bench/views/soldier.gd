class_name BenchSoldier
extends RefCounted

var health: int = 1
