extends "puppet_suite.gd"
## Leaves and signal handlers that call their own agent.

const MACHINE := "event e; tree T { machine { state A { to B on e; hold }; state B { hold } } }"


func test_an_action_reads_and_writes_variables_at_once() -> void:
	run("var a: int; var b: int; tree T { parallel { set(a = 1); Meddle; set(b = a) } }")
	puppet.meddling = func() -> void: agent.set_variable("a", agent.get_variable("a") + 1)
	ticks("R")
	same(agent.get_variable("b"), 2)


func test_a_condition_or_query_reads_what_this_tick_has_set() -> void:
	run("var i: int; var sum: int; tree T { for_each(i, [1, 2]) { set(sum = sum + Peeked) } }")
	puppet.meddling = func() -> int: return agent.get_variable("i") * 10
	ticks("S")
	same(agent.get_variable("sum"), 30)


func test_a_conditions_write_waits_for_the_end_of_the_tick() -> void:
	run("var a: int; var b: int; tree T { sequence { Peek; set(b = a) } }")
	puppet.meddling = func() -> void:
		agent.set_variable("a", 4)
		same(agent.get_variable("a"), 4)
	ticks("S")
	same([agent.get_variable("a"), agent.get_variable("b")], [4, 0])


func test_an_action_writes_a_shared_variable() -> void:
	run("shared var alarm: bool; tree T { Meddle }")
	puppet.meddling = agent.set_variable.bind("alarm", true)
	ticks("R")
	same(spawn_with(agent.behavior, Puppet.new()).get_variable("alarm"), true)


func test_an_event_from_a_leaf_is_seen_in_the_next_tick() -> void:
	run("event e; tree T { race { Meddle; wait_for(e) } }")
	puppet.meddling = func() -> void: agent.send("e")
	ticks("RS")


func test_halt_and_reset_wait_for_the_end_of_the_tick() -> void:
	run("var n: int; tree T { parallel { Meddle; set(n = n + 1) } }")
	puppet.meddling = agent.halt
	ticks("RR")
	same(agent.get_variable("n"), 2)
	puppet.meddling = agent.reset
	ticks("R")
	same(agent.get_variable("n"), 0)
	same(puppet.trail, ["halt meddle", "halt meddle", "halt meddle"])


func test_tick_and_save_are_refused() -> void:
	expect_errors(["`tick` failed", "`save` failed"])
	run("tree T { Meddle }")
	puppet.meddling = func() -> void:
		same(agent.tick(1.0), Tickwood.FAILURE)
		same(agent.save(), PackedByteArray())
	ticks("R")


func test_a_leaf_restores_its_agent() -> void:
	run("var n: int; tree T { sequence { set(n = n + 1); Meddle } }")
	puppet.meddling = agent.restore.bind(agent.save())
	ticks("R")
	same(agent.get_variable("n"), 0)


func test_a_leaf_edits_or_replaces_its_behavior() -> void:
	run("tree T { Meddle }")
	puppet.meddling = func() -> void: agent.behavior.text = "tree T { Peek }"
	ticks("R")
	puppet.meddling = func() -> void:
		var other := TickwoodBehavior.new()
		other.text = "tree T { fail }"
		agent.behavior = other
	ticks("SF")
	same(puppet.trail, ["halt meddle"])


func test_a_leaf_frees_its_agent_in_a_frame() -> void:
	for method: String in ["free", "queue_free"]:
		run("tree T { Meddle }")
		agent.update_mode = TickwoodAgent.UPDATE_PHYSICS
		puppet.meddling = func() -> void: agent.call(method)
		await frames(3)
		check(not is_instance_valid(agent))
	same(puppet.trail, ["halt meddle", "halt meddle"])


func test_a_leaf_takes_its_actor_out_of_the_scene() -> void:
	run("tree T { Meddle }")
	puppet.meddling = remove_child.bind(puppet)
	ticks("R")
	same(puppet.trail, ["halt meddle"])
	puppet.free()


func test_a_handler_frees_the_actor_in_a_frame() -> void:
	run(MACHINE)
	agent.update_mode = TickwoodAgent.UPDATE_PHYSICS
	agent.state_entered.connect(func(_state: StringName) -> void: puppet.free())
	await frames(3)
	check(not is_instance_valid(agent) and not is_instance_valid(puppet))


func test_a_handler_sends_saves_and_halts() -> void:
	run(MACHINE)
	agent.state_entered.connect(
		func(state: StringName) -> void:
			check(agent.is_in_state(state) and not agent.save().is_empty())
			if state == &"A":
				agent.send("e")
			else:
				agent.halt()
	)
	ticks("RR")
	same(heard, ["+A", "-A", "+B", "-B"])
	same(agent.get_states(), [])


func test_a_leaf_ticks_another_agent() -> void:
	run("tree T { Meddle }")
	var other := spawn("var n: int; tree T { set(n = n + 1) }")
	puppet.meddling = other.tick.bind(0.0)
	ticks("RR")
	same(other.get_variable("n"), 2)
