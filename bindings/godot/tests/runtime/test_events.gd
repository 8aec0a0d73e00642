extends "puppet_suite.gd"

signal hurt(amount: int, by: Node, note: Dictionary)

const HURT := """
event hit(amount: float = 1, by: entity)
var sum: float
var foe: entity
tree T { on_event(hit) { set(sum = sum + hit.amount, foe = hit.by); hold } }
"""


func test_send_takes_values_in_order_or_by_name() -> void:
	run(HURT)
	agent.send("hit")
	agent.send("hit", 10, self)
	agent.send(&"hit", {"by": puppet, "amount": 100})
	ticks("R")
	same([agent.get_variable("sum"), agent.get_variable("foe")], [111.0, puppet])


func test_a_wrong_event_is_refused() -> void:
	expect_errors(["did you mean `hit`", "event takes 2", "no field named `from`", "`hit.amount`"])
	run(HURT)
	agent.send("hitt")
	agent.send("hit", 1, self, 2)
	agent.send("hit", {"from": self})
	agent.send("hit", "hard")
	ticks("R")
	same(agent.get_variable("sum"), 0.0)


func test_any_signal_can_be_an_event() -> void:
	run(HURT)
	agent.connect_event(hurt, "hit")
	agent.connect_event(hurt, "hit")
	hurt.emit(5, self, {})
	agent.disconnect_event(hurt)
	hurt.emit(50, null, {})
	ticks("R")
	same([agent.get_variable("sum"), agent.get_variable("foe")], [5.0, self])


func test_a_signals_float_becomes_an_int_as_it_does_for_a_handler() -> void:
	run("var n: int; tree T { on_event(told) { set(n = told.times); hold } }")
	puppet.told.emit("twice", 2.5)
	ticks("R")
	same(agent.get_variable("n"), 2)


func test_a_freed_agent_leaves_no_connection() -> void:
	run(HURT)
	agent.connect_event(hurt, "hit")
	agent.free()
	same(hurt.get_connections(), [])


func test_the_actors_signals_are_events_by_themselves() -> void:
	run("var sum: float; tree T { on_event(stomped) { set(sum = sum + stomped.force); hold } }")
	puppet.stomped.emit(puppet, 2.0)
	agent.connect_event(puppet.stomped)
	puppet.stomped.emit(null, 3.0)
	ticks("R")
	same(agent.get_variable("sum"), 5.0)
	same(puppet.go.get_connections(), [])


func test_a_declared_event_hears_an_engine_signal_but_none_that_all_nodes_have() -> void:
	var timer := Timer.new()
	var tree := "tree T { race { wait_for(timeout); wait_for(renamed) } }"
	agent = spawn("event timeout; event renamed; " + tree, timer)
	ticks("R")
	timer.name = "Other"
	ticks("R")
	timer.timeout.emit()
	ticks("S")


func test_too_many_signals_are_reported_once() -> void:
	expect_errors(["256 events already wait"])
	run("tree T { wait_for(go) }")
	for _signal in 300:
		puppet.go.emit()
	same(heard.size(), 44)
