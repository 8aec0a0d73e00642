extends "puppet_suite.gd"
## Agents that are reset, and set up outside the scene.

const GUARD := """
var hp: int = 100
var foe: entity
tree T { machine { state A { to B on go; Meddle }; state B { hold } } }
"""


func test_one_that_is_reset_in_a_pool_hears_signals_as_soon_as_it_is_back() -> void:
	_run_guard()
	remove_child(puppet)
	agent.reset()
	add_child(puppet)
	puppet.go.emit()
	ticks("R")
	same(agent.get_states(), ["B"])


func test_what_is_set_in_a_pool_lasts_for_one_life() -> void:
	_run_guard()
	remove_child(puppet)
	agent.reset()
	agent.set_variable("hp", 5)
	add_child(puppet)
	same(agent.get_variable("hp"), 5)
	agent.reset()
	same(agent.get_variable("hp"), 100)


func test_reading_a_variable_before_the_scene_does_not_start_it() -> void:
	var actor := Puppet.new()
	agent = TickwoodAgent.new()
	agent.behavior = TickwoodBehavior.new()
	agent.behavior.text = GUARD
	agent.set("variables/foe", ^"../../Puppet")
	actor.add_child(agent)
	agent.set_variable("hp", agent.get_variable("hp") * 2)
	add_child(actor)
	agent.reset()
	same([agent.get_variable("hp"), agent.get_variable("foe")], [200, puppet])


func test_what_a_leaf_does_after_a_reset_reaches_the_new_life() -> void:
	_run_guard()
	puppet.meddling = func() -> void:
		agent.reset()
		agent.set_variable("hp", 3)
		agent.send("go")
	ticks("R")
	puppet.meddling = func() -> void: pass
	ticks("R")
	same([agent.get_variable("hp"), agent.get_states()], [3, PackedStringArray(["B"])])


func test_a_leaf_can_reset_and_then_restore() -> void:
	_run_guard()
	agent.set_variable("hp", 7)
	var saved := agent.save()
	puppet.meddling = func() -> void:
		agent.reset()
		agent.restore(saved)
	ticks("R")
	same(agent.get_variable("hp"), 7)


func test_a_handler_that_resets_at_each_fault_comes_to_an_end() -> void:
	expect_errors(["no node at", "keep causing each other"])
	agent = TickwoodAgent.new()
	agent.behavior = TickwoodBehavior.new()
	agent.behavior.text = GUARD
	agent.set("variables/foe", ^"Nobody")
	var reset_twice := func(_message: String) -> void:
		agent.reset()
		agent.reset()
	agent.faulted.connect(reset_twice)
	puppet.add_child(agent)
	same(agent.get_variable("hp"), 100)


func _run_guard() -> void:
	puppet.meddling = func() -> void: pass
	run(GUARD)
