extends HeirloomComponent

@export_custom(Heirloom.INJECT, "", 0) var gradient: Gradient


func _loaded():
	var settings := ProjectSettings.get_property_list().map(func(setting): return setting.name)
	var autoloads := settings.filter(func(setting): return setting.begins_with("autoload/"))
	print("Gradient: %d, autoloads: %s" % [gradient.get_point_count(), autoloads])
