class_name Shield
extends Health
