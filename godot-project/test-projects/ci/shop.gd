class_name Shop
extends Node

@export_custom(Heirloom.INJECT, "", 0) var wallet: Wallet
