extends "puppet_suite.gd"


func test_a_bool_method_is_a_condition_with_its_defaults() -> void:
	run("tree T { sequence { SeesDoor; Within; invert { Within(distance = 2) } } }")
	puppet.position = Vector2(5, 0)
	ticks("F")
	puppet.is_open = true
	ticks("S")
	puppet.position = Vector2(11, 0)
	ticks("F")


func test_a_status_method_runs_until_it_finishes_and_gets_delta() -> void:
	run('tree T { sequence { Walk(2); Note("there") } }')
	ticks("RS")
	same(puppet.trail, [0.5, 0.5, "there"])


func test_a_halt_method_hears_why() -> void:
	run("tree T { timeout(500ms) { Walk } }")
	ticks("RF")
	same(puppet.trail, [0.5, ["halt walk", Tickwood.HALT_TIMEOUT]])


func test_arguments_are_godots_values() -> void:
	run('tree T { Take(vec2(1, 2), vec3(3, 4, 5), vec2(6, 7), "a", "../b", Mood.ANGRY) }')
	ticks("S")
	same(puppet.trail, [Vector2(1, 2), Vector3(3, 4, 5), Vector2i(6, 7), &"a", ^"../b", 5])


func test_lists_become_typed_arrays() -> void:
	run("tree T { TakeLists(Neighbors, Route, [MoodOf(true), Mood.CALM], [1, 2.5]) }")
	ticks("S")
	same(puppet.trail, [[puppet], [Vector2(1, 2), Vector2(3, 4)], [5, 0], [1.0, 2.5]])


func test_a_declaration_can_say_more_than_the_script() -> void:
	run("enum Job { Dig }; action Rest(time: duration, job: Job); tree T { Rest(250ms, Job.Dig) }")
	ticks("S")
	same(puppet.trail, [0.25, "Dig"])


func test_a_method_that_is_no_node_says_why() -> void:
	expect_errors(["behavior:1:10: "])
	run("tree T { Paint }")
	ticks("FF")
	var script: Script = Puppet
	check(
		"`color` is a `Color`" in agent.behavior.check(script)[0], agent.behavior.check(script)[0]
	)


func test_a_tree_hides_a_method() -> void:
	run("tree T { Walk }; tree Walk { fail }")
	ticks("F")


func test_a_script_error_fails_its_leaf_and_prints_one_message() -> void:
	expect_errors(["Out of bounds", "Out of bounds", "behavior:2:3: `Crash` failed"])
	run('tree T { selector {\n  Crash\n  Note("next") } }')
	ticks("SS")
	same(puppet.trail, ["next", "next"])
	same(heard.size(), 2)
	check("puppet.gd:" in heard[0], heard[0])


func test_a_script_error_fails_a_condition_or_a_querys_node() -> void:
	expect_errors(["Out of bounds", "Out of bounds", "`Crashes` failed", "`Crashed` failed"])
	run("var n: int = 7; tree T { selector { Crashes; set(n = Crashed) } }")
	ticks("F")
	same(agent.get_variable("n"), 7)
	same(heard.size(), 2)


func test_fail_is_a_fault_only_with_a_message() -> void:
	expect_errors(["`Refuse` failed: no way", "outside a leaf"])
	run('tree T { selector { Refuse(""); Refuse("no way") } }')
	ticks("F")
	same(heard.size(), 1)
	Tickwood.fail("stray")


func test_a_freed_node_fails_the_leaf() -> void:
	expect_errors(["`whom` holds an object that was freed"])
	run("var friend: entity; tree T { Greet(friend) }")
	var friend := add(Node2D.new())
	ticks("S")
	agent.set_variable("friend", friend)
	ticks("S")
	same(puppet.trail, [null, friend])
	friend.free()
	ticks("FF")
	same(agent.get_variable("friend"), null)


func test_a_node_of_another_class_fails_the_leaf() -> void:
	expect_errors(["not a `Node2D`"])
	run("var friend: entity; tree T { Greet(friend) }")
	agent.set_variable("friend", self)
	ticks("F")


func test_a_fault_in_an_expression_has_its_place() -> void:
	expect_errors(["behavior:2:10: division by zero"])
	run("var n: int\ntree T { set(n = 1 / n) }")
	ticks("F")


func test_a_fault_in_a_transition_has_its_place() -> void:
	expect_errors(["Out of bounds", "behavior:2:4: `Crashes` failed"])
	run("tree T { machine { state A {\nto success when Crashes\nhold } } }")
	ticks("R")


func test_an_agent_that_waits_runs_no_script() -> void:
	run("tree T { sequence { Peek; wait(2s) } }")
	puppet.meddling = func() -> void: puppet.steps += 1
	ticks("RRRRS")
	same(puppet.steps, 1)
