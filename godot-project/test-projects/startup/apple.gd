extends TreeHero

@export_custom(Heirloom.PROVIDE, "", 0) var rules := TreeRules.new()


func _ready():
	super()
	Heirloom.provide(self, 11, "volume")
