extends SceneTree
## Prints the table for the files of results that are named after `--`, one file to a case.
## The top of scripts/bench gives their format.

const HEADINGS: PackedStringArray = ["case", "work", "medians", "result", "target", ""]

var _table: Array[PackedStringArray] = [HEADINGS]
var _targets := 0
var _met := 0
var _incomplete := false


func _initialize() -> void:
	for path in OS.get_cmdline_user_args():
		_read(path)
	_print_table()
	print("\n%d of %d targets met" % [_met, _targets])
	quit(1 if _incomplete else 0)


func _read(path: String) -> void:
	var samples: Dictionary[String, PackedFloat64Array] = {}
	var rows: Array[PackedStringArray] = []
	for line in FileAccess.get_file_as_string(path).split("\n", false):
		var fields := line.split("\t")
		if fields[0] == "sample":
			if fields[1] not in samples:
				samples[fields[1]] = PackedFloat64Array()
			samples[fields[1]].append(fields[2].to_float())
		elif fields[0] in ["ratio", "difference", "figure"] and fields not in rows:
			rows.append(fields)
	var case := path.get_base_dir().get_file().path_join(path.get_file().get_basename())
	for row in rows:
		_add_row(case, row, samples)


func _add_row(
	case: String, row: PackedStringArray, samples: Dictionary[String, PackedFloat64Array]
) -> void:
	var kind := row[0]
	var target := row[4]
	var unit := row[5]
	var medians: Array[float] = []
	for measure in row.slice(2, 3 if kind == "figure" else 4):
		if measure not in samples:
			printerr('%s recorded no sample of "%s".' % [case, measure])
			_incomplete = true
			return
		medians.append(_median(samples[measure]))

	var result := medians[0]
	var shown := "%s %s" % [_number(result), unit]
	if kind == "ratio":
		result /= medians[1]
		shown = "%.2f x" % result
	elif kind == "difference":
		result -= medians[1]
		shown = "%s %s" % [_number(result), unit]

	var verdict := ""
	if target:
		var met := _meets(result, target)
		verdict = "met" if met else "MISSED"
		_targets += 1
		_met += int(met)
	var both := "%s %s" % [" : ".join(medians.map(_number)), unit]
	_table.append(PackedStringArray([case, row[1], both, shown, target, verdict]))


func _meets(result: float, target: String) -> bool:
	var comparison := Expression.new()
	comparison.parse("result " + target, ["result"])
	return comparison.execute([result]) == true


func _median(values: PackedFloat64Array) -> float:
	values.sort()
	return (values[(values.size() - 1) >> 1] + values[values.size() >> 1]) / 2.0


func _number(value: float) -> String:
	return ("%.0f" if absf(value) >= 100.0 else "%.1f") % value


func _print_table() -> void:
	var widths := PackedInt32Array()
	widths.resize(HEADINGS.size())
	for cells in _table:
		for column in cells.size():
			widths[column] = maxi(widths[column], cells[column].length())
	for cells in _table:
		var line := ""
		for column in cells.size():
			line += cells[column].rpad(widths[column] + 2)
		print(line.strip_edges())
