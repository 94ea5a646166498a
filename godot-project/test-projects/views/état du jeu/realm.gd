class_name Realm
extends Node
## Doesn't compile until its own view exists.

@warning_ignore("unused_signal")
signal a_signal_with_a_name_so_long_that_its_parameters_need_a_line_of_their_own(
	first_farm: Farm, second_farm: Farm
)

## What the realm can spend.
var gold: int = 7
var farms: Array[Farm] = [Farm.new()]
var a_variable_with_a_name_so_long_that_reading_it_through_a_view_wraps: Array[int] = []


static func _const_methods() -> Array[StringName]:
	return [&"as_view", &"survey", &"a_method_with_many_parameters", &"tithe"]


func as_view() -> RealmView:
	return Heirloom.view(self)


@warning_ignore("int_as_enum_without_cast", "int_as_enum_without_match", "narrowing_conversion")
func tithe(soil: Farm.Soil = 0, share: int = 1.5) -> int:
	return soil + share


func survey() -> void:
	pass


func a_method_with_many_parameters(
	the_first_of_the_farms: Farm,
	the_second_of_the_farms: Farm,
	the_third_of_the_farms: Farm,
	the_fourth_of_the_farms: Farm,
	the_fifth_of_the_farms: Farm
) -> Array[Farm]:
	return [
		the_first_of_the_farms,
		the_second_of_the_farms,
		the_third_of_the_farms,
		the_fourth_of_the_farms,
		the_fifth_of_the_farms
	]
