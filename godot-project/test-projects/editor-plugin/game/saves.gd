class_name Saves
extends RefCounted
