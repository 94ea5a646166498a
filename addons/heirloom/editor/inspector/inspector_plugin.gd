@tool
extends EditorInspectorPlugin
## Replaces the Inspector's dictionary editor for a HeirloomDependent's `dependencies`.

const DependenciesProperty := preload("dependencies_property.gd")


func _can_handle(object: Object) -> bool:
	return object is HeirloomDependent


func _parse_property(
	_object: Object,
	_type: Variant.Type,
	name: String,
	_hint: PropertyHint,
	_hint_text: String,
	_usage: int,
	_wide: bool
) -> bool:
	if name != "dependencies":
		return false
	add_property_editor(name, DependenciesProperty.new())
	return true
