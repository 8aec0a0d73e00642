extends "puppet_suite.gd"


func test_each_run_is_a_new_object_with_the_defaults() -> void:
	run("var n: int; tree T { CountUp(total = n) }")
	ticks("RRSR")
	same(agent.get_variable("n"), 1)
	var start: Array[Variant] = ["start", 3, [CountUp.Pace.FAST], 0.5, null]
	same(puppet.trail, [start, start])


func test_parameters_take_arguments_and_follow_them() -> void:
	var variables := "var n: int; var goal: int = 9; var w: entity; "
	run(variables + "tree T { CountUp(goal, [Pace.SLOW], 2s, w, n) }")
	agent.set_variable("w", puppet)
	ticks("RR")
	same(puppet.trail, [["start", 9, [CountUp.Pace.SLOW], 2.0, puppet]])
	agent.set_variable("goal", 3)
	ticks("S")
	same(agent.get_variable("n"), 3)


func test_a_halt_is_heard_once_and_a_finish_is_none() -> void:
	run("var n: int; tree T { race { CountUp(1, total = n); hold } }")
	ticks("S")
	agent.halt()
	same(puppet.trail.size(), 1)
	agent.behavior.text = "var n: int; tree T { race { CountUp(total = n); succeed } }"
	ticks("S")
	same(puppet.trail.slice(2), [["halt", Tickwood.HALT_PARENT_FINISHED]])


func test_a_node_that_is_freed_in_mid_action_halts_it_with_a_fault() -> void:
	expect_errors(["`witness` holds an object that was freed"])
	run("var n: int; var w: entity; tree T { CountUp(witness = w, total = n) }")
	var witness := add(Node2D.new())
	agent.set_variable("w", witness)
	ticks("R")
	witness.free()
	ticks("F")
	same(puppet.trail.slice(1), [["halt", Tickwood.HALT_FAULT]])


func test_a_freed_node_that_arrives_as_null_is_set_only_once() -> void:
	run("var stops: [entity]; tree T { VisitAll(stops) }")
	var gone := add(Node.new())
	agent.set_variable("stops", [puppet, gone])
	gone.free()
	ticks("RS")


func test_start_may_await() -> void:
	run("tree T { AwaitGo }")
	ticks("RR")
	puppet.go.emit()
	ticks("SR")
	agent.halt()
	puppet.go.emit()
	same(puppet.trail, ["waits", "goes", "waits"])


func test_a_class_inherits_from_a_base_that_it_names_by_path() -> void:
	run('tree T { sequence { IsNotNamed("Other"); invert { IsNotNamed("Puppet") } } }')
	ticks("S")


func test_a_condition_takes_each_nodes_arguments() -> void:
	run(
		'tree T { sequence { IsNamed("Puppet"); invert { IsNamed("Other") }; invert { IsNamed } } }'
	)
	ticks("SS")


func test_each_agent_has_its_own_query_object() -> void:
	run("var n: int; tree T { set(n = TimesAsked) }")
	var other := spawn_with(agent.behavior)
	ticks("SS")
	other.tick(0.0)
	same([agent.get_variable("n"), other.get_variable("n")], [2, 1])
