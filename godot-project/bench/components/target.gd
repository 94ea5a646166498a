class_name BenchTarget
extends Node
## The component that is looked for.

var uses := 0
