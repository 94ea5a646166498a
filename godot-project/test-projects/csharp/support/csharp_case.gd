class_name CSharpCase
extends TestCase
## Runs one method of a C# test class. scripts/suites/csharp writes a subclass for each of those.


func run(path: String, method: String):
	var test = load(path).new()
	test.Start(self, method)
	while not test.IsDone:
		await frames()
