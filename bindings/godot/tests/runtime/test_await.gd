extends "puppet_suite.gd"


func test_an_action_runs_until_its_last_await_is_over() -> void:
	run("tree T { Nap }")
	ticks("RR")
	same(puppet.trail, ["asleep"])
	for _wake in 2:
		puppet.go.emit()
		ticks("R")
	puppet.go.emit()
	same(puppet.trail, ["asleep", "stirs", "dreams", "awake after 2"])
	ticks("S")


func test_a_halt_drops_the_function_at_any_await() -> void:
	run("tree T { Nap }")
	for wakes in 3:
		ticks("R")
		for _wake in wakes:
			puppet.go.emit()
		agent.halt()
		same(puppet.trail.back(), "halt nap")
		same(puppet.go.get_connections(), [])
	var local_of_the_dream := puppet.held
	puppet.free()
	same(local_of_the_dream.get_ref(), null)


func test_await_gives_the_signals_values_and_the_result_is_the_status() -> void:
	run("tree T { Listen }")
	ticks("R")
	puppet.told.emit("twice", 2)
	ticks("F")
	same(puppet.trail, [["twice", 2]])


func test_awaiting_a_freed_node_fails() -> void:
	expect_errors(["awaits `renamed` of an object that was freed"])
	run("var it: entity; tree T { AwaitRenaming(it) }")
	var node := add(Node.new())
	agent.set_variable("it", node)
	ticks("R")
	agent.set_variable("it", null)
	node.free()
	ticks("F")


func test_a_script_error_after_an_await_fails() -> void:
	expect_errors(["Out of bounds", "`CrashLater` failed"])
	run("tree T { CrashLater }")
	ticks("R")
	puppet.go.emit()
	ticks("F")


func test_a_condition_cannot_await() -> void:
	expect_errors(["only an action can `await`"])
	run("tree T { SlowAnswer }")
	ticks("F")
	puppet.go.emit()
	same(puppet.trail, [])


func test_an_action_that_halts_itself_stops_at_its_next_await() -> void:
	run("tree T { MeddleLater }")
	puppet.meddling = agent.halt
	ticks("R")
	puppet.go.emit()
	puppet.go.emit()
	same(puppet.trail, [])


func test_an_await_goes_on_through_a_reload() -> void:
	run("tree T { Listen }")
	ticks("R")
	agent.behavior.text = "tree T { invert { Listen } }"
	puppet.told.emit("once", 1)
	ticks("S")
