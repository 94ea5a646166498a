extends BenchCase
## Makes modules and hosts. It names none of the addon's classes, since both exports load it.


func make_module(imports: Array[GDScript], source := "") -> GDScript:
	var script := GDScript.new()
	script.source_code = "extends HeirloomModule\nstatic var IMPORTS := []\n" + source
	script.reload()
	script.set("IMPORTS", imports)
	return script


## A host in the tree that has yet to start.
func add_host(root_module: GDScript) -> Node:
	var host: Node = ClassDB.instantiate(&"HeirloomModuleHost")
	host.set("root_module", root_module)
	host.set("autostart", false)
	add_child(host)
	return host
