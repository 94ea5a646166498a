extends Node

@export_custom(Heirloom.PROVIDE, "", 0) var wallet := Wallet.new()
