extends BenchCase
## The whole life of a label that shows a provided text, with no code and with a script.

const TitleLabel := preload("title_label.gd")
const LABELS := 20
const ROUNDS := 60


func _rows() -> void:
	ratio("label with a HeirloomDependent : with a script", "node", "script", "<= 1.5")


func _with_addon() -> void:
	Heirloom.provide(self, "Gem Rush", "title")
	var label := Label.new()
	var dependent := HeirloomDependent.new()
	dependent.dependencies = {&"text": &"title"}
	label.add_child(dependent)
	var scenes: Dictionary[String, PackedScene] = {
		"node": pack(label), "script": pack(TitleLabel.new())
	}
	for i in ROUNDS:
		for way in scenes:
			time(way, LABELS, live_and_die.bind(scenes[way], self, LABELS))
		await next_frame()
	for way in scenes:
		label = scenes[way].instantiate()
		add_child(label)
		expect(label.text == "Gem Rush", "the label shows the text")
