class_name Settings
extends HeirloomCapability
## The options of the whole game.

var round_seconds := 40.0
var respawn_seconds := 2.0
var gems_per_arena := 4
var muted := false
