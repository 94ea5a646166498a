extends Node
## Names views that don't exist until they are generated.


func _ready() -> void:
	var realm: Realm = Realm.new()
	var view: RealmView = realm.as_view()
	var farms: Array[FarmView] = view.farms
	var harvest: int = farms[0].harvest()
	view.survey()
	print("Read %d gold and a harvest of %d." % [view.gold, harvest])
	realm.free()
	get_tree().quit()
