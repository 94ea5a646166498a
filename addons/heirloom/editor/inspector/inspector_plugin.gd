@tool
extends EditorInspectorPlugin
## Replaces the Inspector's dictionary editor for a HeirloomDependent's `dependencies`.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")
@warning_ignore_start("shadowed_global_identifier", "unsafe_method_access")
@warning_ignore_start("unsafe_property_access", "unsafe_cast")

const HeirloomDependenciesProperty := preload("dependencies_property.gd")


func _can_handle(object: Object) -> bool:
	return object is HeirloomDependent


func _parse_property(
	_object: Object,
	_type: Variant.Type,
	name: String,
	_hint: int,
	_hint_text: String,
	_usage: int,
	_wide: bool
) -> bool:
	if name != "dependencies":
		return false
	add_property_editor(name, HeirloomDependenciesProperty.new())
	return true
