class_name TreeAlarm
extends Timer
