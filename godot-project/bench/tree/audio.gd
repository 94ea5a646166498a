class_name BenchAudio
extends RefCounted
## A value that every node holds.
