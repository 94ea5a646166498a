extends BenchCase
## Reading through a typed view and through a wrapper written by hand, and making a view.

const ByHand := preload("by_hand.gd")
const READS := 5000
const VIEWS := 300
const SOLDIERS := 10_000
const SQUAD := 1000
const ROUNDS := 15

var _total := 0


func _rows() -> void:
	ratio("read a number: typed view : by hand", "view number", "hand number", "<= 1.5")
	ratio("read an object whose view is alive : by hand", "view object", "hand object", "< 1")
	figure("objects created by that read", "created", "<= 0", "objects")
	ratio("make a view: 10,000 objects behind it : none", "make large", "make small", "<= 1.2")
	ratio(
		"read an object whose view is not alive : by hand", "new view object", "hand object", "<= 4"
	)
	ratio("call a const method : by hand", "view call", "hand call", "<= 3")
	ratio("view.soldiers[i] for 1,000 : reading it once", "each time", "once", "< 8")
	figure("first view of a Control, once per class", "first", "", "ms")


func _with_addon() -> void:
	var army := BenchArmy.new()
	var small := BenchArmy.new()
	var large := BenchArmy.new()
	for i in SOLDIERS:
		large.soldiers.append(BenchSoldier.new())
	var view: BenchArmyView = Heirloom.view(army)
	var other: BenchArmyView = Heirloom.view(BenchArmy.new())
	var by_hand := ByHand.Army.new(army)
	var leader := view.leader
	var squad := BenchArmy.new()
	squad.soldiers = large.soldiers.slice(0, SQUAD)
	var squad_view: BenchArmyView = Heirloom.view(squad)
	_time_first_view()
	for i in ROUNDS:
		time("view number", READS, _view_number.bind(view))
		time("hand number", READS, _hand_number.bind(by_hand))
		time("view object", READS, _view_object.bind(view, READS))
		time("hand object", READS, _hand_object.bind(by_hand))
		time("view call", READS, _view_call.bind(view))
		time("hand call", READS, _hand_call.bind(by_hand))
		time("new view object", VIEWS, _view_object.bind(other, VIEWS))
		time("make small", VIEWS, _make.bind(small))
		time("make large", VIEWS, _make.bind(large))
		time("each time", 1, _index_each_time.bind(squad_view))
		time("once", 1, _index_once.bind(squad_view))
	var reads := 6 * READS + 3 * VIEWS + 2 * SQUAD
	expect(_total == ROUNDS * reads, "every read gives the original's value")
	var before := Performance.get_monitor(Performance.OBJECT_COUNT)
	var again := view.leader
	record("created", Performance.get_monitor(Performance.OBJECT_COUNT) - before)
	expect(again == leader and before > 0, "the view that is alive is given again")


func _time_first_view() -> void:
	var control := Control.new()
	var start := Time.get_ticks_usec()
	var view: HeirloomView = Heirloom.view(control)
	record("first", (Time.get_ticks_usec() - start) / 1000.0)
	expect(view != null, "a Control can be viewed")
	control.free()


func _view_number(army: BenchArmyView) -> void:
	var total := 0
	for i in READS:
		total += army.gold
	_total += total


func _hand_number(army: ByHand.Army) -> void:
	var total := 0
	for i in READS:
		total += army.gold
	_total += total


func _view_object(army: BenchArmyView, reads: int) -> void:
	for i in reads:
		if army.leader:
			_total += 1


func _hand_object(army: ByHand.Army) -> void:
	for i in READS:
		if army.leader:
			_total += 1


func _view_call(army: BenchArmyView) -> void:
	for i in READS:
		_total += army.pay(1)


func _hand_call(army: ByHand.Army) -> void:
	for i in READS:
		_total += army.pay(1)


func _make(army: BenchArmy) -> void:
	for i in VIEWS:
		if Heirloom.view(army):
			_total += 1


func _index_each_time(army: BenchArmyView) -> void:
	for i in SQUAD:
		_total += army.soldiers[i].health


func _index_once(army: BenchArmyView) -> void:
	var soldiers := army.soldiers
	for i in SQUAD:
		_total += soldiers[i].health
