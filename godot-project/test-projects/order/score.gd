class_name Score
extends RefCounted
