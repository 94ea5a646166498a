extends CheckCase
## Injected variables that are used before they are set.

const SCORE := "@INJECT() var score: Score"


func lines_found(lines: Array, declaration := SCORE) -> Array:
	clear_folder()
	new_folder()
	script("a", [declaration] + lines)
	check()
	return report.faults.map(func(fault): return int(fault.line) if fault.line else fault.message)


func test_a_use_in_ready_is_one_fault_with_its_line_and_remedy():
	var path := script("a", [SCORE, "", "func _ready():", "\tprint(score.get_class())"])
	main([["Main", "Level"], ["A", path], ["B", path]])
	assert_found([["`score.get_class` is used in `_ready`", "`_loaded`", "`early`"]])
	assert_contains(printed(), ["\n%s:5: `score.get_class`" % path])


func test_each_use_that_is_sure_to_run_is_found():
	var uses := [
		["func _init(): score.free()"],
		["func _enter_tree(): self.score.free()"],
		["@onready var kind = score.get_class()"],
		["var kind = score.get_class()"],
		["@onready", "var kind = score.get_class()"],
		["func _ready():", "\tif score.get_class(): pass"],
		["func _ready():", "\tfor i in 3:", "\t\tif i: pass", "\tscore.free()"],
		["func _ready():", "\tready.connect(func(): pass)", "\tscore.free()"],
		["func _ready(): show_it()", "func show_it():", "\tscore.free()"],
		["func _ready():\r", "\tprint(1,\r", "\t\t2 / score.get_reference_count())\r"],
	]
	for lines in uses:
		assert_eq([lines, lines_found(lines)], [lines, [lines.size() + 2]])


func test_a_use_that_may_be_right_is_not():
	var uses := [
		["func _loaded(): score.free()"],
		["func _ready(): print(score)"],
		["func _ready():", "\tawait Heirloom.until_loaded(self)", "\tscore.free()"],
		["func _ready():", "\tif not score: return", "\tscore.free()"],
		["func _ready():", "\tif score:", "\t\tscore.free()"],
		["func _ready():", "\tfor i in 0:", "\t\tscore.free()"],
		["func _ready():", "\tfor i in 1:", "\t\tawait ready", "\tscore.free()"],
		["func _ready(): print(score and score.get_class())"],
		["@onready var kind = score.get_class() if score else ''"],
		["func _ready(): ready.connect(func(): score.free())"],
		["func _ready():", "\tvar later := func():", "\t\tscore.free()", "\tprint(later)"],
		["func _ready(): show_it.call_deferred()", "func show_it(): score.free()"],
		["func _ready():", "\tvar score := Node.new()", "\tscore.free()"],
		["func _init(score = null): score.free()"],
		["func _ready(): score = Score.new(); score.free()"],
		["func _ready(): Heirloom.inject(self, self); score.free()"],
		["func _ready(): $A/score.free(); owner.score.free(); print('score.free')"],
		["class Inner extends Node:", "\tvar score", "\tfunc _ready(): score.free()"],
		["var kind:", "\tget: return score.get_class()"],
	]
	for lines in uses:
		assert_eq([lines, lines_found(lines)], [lines, []])


func test_an_early_variable_is_set_for_ready_but_not_before():
	var lines := ["func _ready(): score.free()", "@onready var kind = score.get_class()"]
	var early := "@INJECT(early) var score: Score"
	assert_eq(lines_found(lines, early), [])
	assert_eq(lines_found(["func _enter_tree(): score.free()"], early), [3])


func test_a_component_counts_and_a_value_of_its_own_does_not():
	var lines := ["func _ready(): it.get_class()"]
	assert_eq(lines_found(lines, "@CHILD() var it: Health"), [3])
	assert_eq(lines_found(lines, "@INJECT(optional) var it := Score.new()"), [])


func test_a_bases_ready_counts_only_if_it_runs():
	var base := script("base", ["func _ready(): show_it()", "func show_it(): pass"])
	var head := ['extends "%s"' % base, SCORE, "func show_it(): score.free()"]
	script("inherits", head)
	script("replaces", head + ["func _ready(): pass"])
	script("supers", head + ["func _ready(): super()"])
	assert_found([["inherits.gd: ", "`show_it`, which `_ready` calls"], ["supers.gd: "]])
