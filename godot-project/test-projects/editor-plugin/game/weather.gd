class_name Weather
extends RefCounted
