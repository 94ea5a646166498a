extends "tree_case.gd"
## Whether a dependent costs more when there are many.


func _rows() -> void:
	ratio("add_child, 100,000 dependents : 10,000", "100000", "10000", "<= 1.3")


func _with_addon() -> void:
	# The small level comes first, so that both sizes pay for memory that is new to the process.
	for count: int in [10_000, 100_000]:
		record(str(count), await populate(add_level(10), count))
		expect_uses(count)
		await free_levels()
