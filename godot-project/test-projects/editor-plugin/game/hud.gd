extends CanvasLayer

@export_custom(Heirloom.INJECT, "", 0) var score: Score
@export_custom(Heirloom.INJECT, "", 0) var saves: Saves
var lives := 0
var title := ""
