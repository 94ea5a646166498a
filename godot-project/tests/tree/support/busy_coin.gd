extends TreeCoin


func _process(_delta):
	pass
