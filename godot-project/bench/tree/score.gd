class_name BenchScore
extends RefCounted
## The value that every node uses. Its points count the nodes that have done so.

var points := 0
