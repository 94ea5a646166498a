# Heirloom view, format 1, of HighScores. Generated: edits are lost.
# gdlint: disable=class-definitions-order,max-public-methods,max-file-lines
class_name HighScoresView
extends HeirloomView
## A read-only view of [HighScores].
##
## Each team's best round, kept between runs.

@warning_ignore_start("unused_signal", "unused_private_class_variable", "unsafe_property_access")
@warning_ignore_start("shadowed_variable", "shadowed_variable_base_class")
@warning_ignore_start("shadowed_global_identifier", "redundant_await", "return_value_discarded")

const _HEIRLOOM_FORMAT: int = 1

var _heirloom_target: Object


## The most gems that the team has collected in a round.
func best(title: String) -> int:
	return _heirloom_call(&"best", [title])
