extends TreeProbe
## The first autoload with markers, though last by name. It needs a value of the second.

@export_custom(Heirloom.INJECT, "", 0) var volume: int
@export_custom(Heirloom.PROVIDE, "", 0) var rules := TreeRules.new()
