extends "puppet_suite.gd"

const COUNTER := "var n: int; tree T { set(n = n + 1) }"
const VALUES := """
enum Job { Dig, Haul }
var hp: float = 10
var pause: duration = 2s
var friend: entity
var friends: [entity]
var job: Job
var mood: Mood
shared var alarm: bool
tree T { hold }
"""


class Processor:
	extends Node

	var order: Array[String]

	func _physics_process(_delta: float) -> void:
		order.append("node 0")


func test_it_ticks_in_the_frame_that_its_mode_names() -> void:
	run("tree T { Meddle }")
	puppet.meddling = func() -> void: puppet.trail.append(Engine.is_in_physics_frame())
	await frames(2)
	same(puppet.trail, [])
	agent.update_mode = TickwoodAgent.UPDATE_PHYSICS
	await frames(2)
	agent.update_mode = TickwoodAgent.UPDATE_IDLE
	await frames(2)
	same(puppet.trail, [true, true, false, false])


func test_agents_tick_after_the_nodes_of_their_priority() -> void:
	var order: Array[String] = []
	for priority: int in [1, 0, -1]:
		_add_meddler(order.append.bind("agent %d" % priority), priority)
	var node := add(Processor.new()) as Processor
	node.order = order
	await frames(1)
	same(order, ["agent -1", "node 0", "agent 0", "agent 1"])


func test_an_agent_that_an_earlier_one_removes_has_no_turn() -> void:
	var order: Array[String] = []
	var later: Array[Puppet] = []
	var remove := func() -> void:
		later[0].free()
		remove_child(later[1])
	_add_meddler(remove)
	for label: String in ["freed", "removed", "kept"]:
		later.append(_add_meddler(order.append.bind(label)))
	await frames(1)
	same(order, ["kept"])
	later[1].free()


func test_the_ticking_adds_no_node_that_scripts_can_see() -> void:
	_add_meddler(func() -> void: pass, 77)
	await frames(1)
	same(get_tree().root.get_children(), [self])


func test_ticks_go_on_after_a_script_has_stopped_or_freed_all_nodes() -> void:
	var order: Array[String] = []
	_add_meddler(order.append.bind("tick"))
	await frames(1)
	for method: String in ["set_physics_process", "queue_free"]:
		for node in get_tree().root.get_children(true):
			if node != self:
				node.callv(method, [] if method == "queue_free" else [false])
		await frames(1)
		order.clear()
		await frames(2)
		check(not order.is_empty(), method)


func test_it_pauses_with_the_tree() -> void:
	run(COUNTER)
	agent.update_mode = TickwoodAgent.UPDATE_PHYSICS
	get_tree().paused = true
	await frames(2)
	same(agent.get_variable("n"), 0)
	agent.process_mode = Node.PROCESS_MODE_ALWAYS
	await frames(2)
	same(agent.get_variable("n"), 2)


func test_leaving_the_scene_halts_and_keeps_the_variables() -> void:
	run("var n: int; tree T { sequence { set(n = n + 1); Walk(9) } }")
	ticks("R")
	remove_child(puppet)
	same(puppet.trail.back(), ["halt walk", Tickwood.HALT_HOST])
	add_child(puppet)
	ticks("R")
	same(agent.get_variable("n"), 2)


func test_freeing_the_actor_halts() -> void:
	run("tree T { Walk }")
	ticks("R")
	var trail := puppet.trail
	puppet.free()
	same(trail.back(), ["halt walk", Tickwood.HALT_HOST])


func test_a_new_parent_is_the_new_actor() -> void:
	run('tree T { Note("hi") }')
	var other := add(Puppet.new()) as Puppet
	agent.reparent(other)
	ticks("S")
	same([puppet.trail, other.trail], [[], ["hi"]])


func test_states_and_the_end_are_signals() -> void:
	run("tree T { machine { state A { machine { state B { hold } }; to failure after 500ms } } }")
	agent.finished.connect(func(status: Tickwood.Status) -> void: heard.append(str(status)))
	ticks("R")
	same(agent.get_states(), ["A", "B"])
	ticks("F")
	same(heard, ["+A", "+B", "-B", "-A", str(Tickwood.FAILURE)])


func test_asking_for_an_unknown_state_is_an_error() -> void:
	expect_errors(["did you mean `Idle`"])
	run("tree T { machine { state Idle { to Busy after 9s; hold }; state Busy { hold } } }")
	ticks("R")
	same(["Idle", "Busy", "Idel"].map(agent.is_in_state), [true, false, false])


func test_variables_are_godots_values() -> void:
	run(VALUES)
	var given := {
		"hp": 2.5, "pause": 0.25, "friend": puppet, "friends": [self, null], "job": "Haul"
	}
	given["mood"] = Puppet.Mood.ANGRY
	for variable: String in given:
		agent.set_variable(variable, given[variable])
		same(agent.get_variable(variable), given[variable])


func test_a_wrong_variable_or_value_is_refused() -> void:
	expect_errors(["did you mean `pause`", "`hp`: expected `float`", "cannot hold `Nap`", "int 3"])
	run(VALUES)
	same(agent.get_variable("pouse"), null)
	agent.set_variable("hp", "much")
	agent.set_variable("job", "Nap")
	agent.set_variable("mood", 3)
	same(agent.get_variable("hp"), 10.0)


func test_an_agent_that_cannot_run_says_why() -> void:
	expect_errors(["has no behavior", "has no parent", "the time step is -1"])
	var lost := TickwoodAgent.new()
	lost.tick(0.1)
	lost.behavior = TickwoodBehavior.new()
	lost.tick(0.1)
	same(lost.tick(-1.0), Tickwood.FAILURE)
	lost.free()


func test_the_inspector_has_each_variable_with_its_type() -> void:
	run(VALUES)
	var shown := {}
	for property in agent.get_property_list():
		var property_name: String = property["name"]
		if property_name.begins_with("variables/"):
			shown[property_name.get_file()] = [property["type"], property["hint_string"]]
	same(shown.keys(), ["hp", "pause", "friend", "friends", "job", "mood"])
	same(shown["pause"], [TYPE_FLOAT, "suffix:s"])
	same(shown["friend"], [TYPE_NODE_PATH, ""])
	same(shown["mood"], [TYPE_STRING, "CALM,ANGRY"])
	agent.set("variables/hp", 4)
	same([agent.get("variables/hp"), agent.property_get_revert("variables/hp")], [4.0, 10.0])


func test_a_scene_stores_the_starting_values_that_were_set() -> void:
	var actor := Puppet.new()
	var made := TickwoodAgent.new()
	actor.add_child(made)
	made.owner = actor
	made.behavior = TickwoodBehavior.new()
	made.behavior.text = VALUES
	made.set("variables/hp", 3.0)
	made.set("variables/friends", [^"..", ^"../../Puppet"])
	made.set("variables/mood", "ANGRY")
	var scene := PackedScene.new()
	scene.pack(actor)
	actor.free()
	scene.get_state().get_node_property_value(1, 0).text = VALUES.replace("2s", "5s")
	var copy := add(scene.instantiate())
	agent = copy.get_child(0)
	agent.set_variable("hp", 1)
	agent.reset()
	var values := ["hp", "pause", "friends", "mood"].map(agent.get_variable)
	same(values, [3.0, 5.0, [copy, puppet], Puppet.Mood.ANGRY])


func test_a_starting_value_that_does_not_fit_is_reported() -> void:
	expect_errors(["no variable named `gone`", "no node at `../Nobody`"])
	run(VALUES)
	var late := TickwoodAgent.new()
	late.behavior = agent.behavior
	late.set_variable("gone", 1)
	late.set_variable("friend", ^"../Nobody")
	late.set_variable("hp", 7)
	puppet.add_child(late)
	same(late.get_variable("hp"), 7.0)


func test_agents_of_one_behavior_share_shared_variables() -> void:
	run("shared var n: int; tree T { set(n = n + 1) }")
	var other := spawn_with(agent.behavior)
	var stranger := spawn(agent.behavior.text)
	ticks("SS")
	other.tick(0.0)
	same([agent.get_variable("n"), stranger.get_variable("n")], [3, 0])


func test_only_a_seed_makes_two_agents_draw_alike() -> void:
	var draws: Array[float] = []
	for chosen: int in [7, 7, -1, -1]:
		agent = spawn("var x: float; tree T { set(x = random(0.0, 1.0)) }")
		agent.seed = chosen
		agent.reset()
		ticks("S")
		draws.append(agent.get_variable("x"))
	check(draws[0] == draws[1] and draws[2] != draws[3], str(draws))


## An actor whose agent calls `meddling` in each physics frame.
func _add_meddler(meddling: Callable, priority := 0) -> Puppet:
	var actor := add(Puppet.new()) as Puppet
	actor.meddling = meddling
	var meddler := spawn("tree T { Meddle }", actor)
	meddler.process_physics_priority = priority
	meddler.update_mode = TickwoodAgent.UPDATE_PHYSICS
	return actor
