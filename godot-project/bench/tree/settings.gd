class_name BenchSettings
extends RefCounted
## A value that every node holds.
