class_name Farm
extends RefCounted
## Its text tells neither its variables' types nor its const methods, so the compiler is asked.

@warning_ignore_start("inferred_declaration")

enum Soil { CLAY = 1, LOAM = 2 }
enum { FALLOW, SOWN }

var soil: Soil = Soil.LOAM
var stage := SOWN
var area := PI * 2
var heading := Vector2.UP.rotated(1.0)
var neighbours := _nobody()


static func _const_methods() -> Array[StringName]:
	return [StringName("HARVEST".to_lower())]


func harvest() -> int:
	return 3


func _nobody() -> Array[Farm]:
	return []
