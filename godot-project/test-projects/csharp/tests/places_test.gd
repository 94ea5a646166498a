extends TestCase


func test_a_csharp_error_has_the_line_of_its_property():
	var path := "res://fixtures/Beggar.cs"
	stage.add_child(load(path).new())
	assert_contains(engine_log.take_faults()[0], ["`Alms`", "(%s:9)" % path])
