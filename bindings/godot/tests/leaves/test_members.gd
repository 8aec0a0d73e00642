extends "leaf_suite.gd"

const Puppet := preload("puppet.gd")


func _puppet() -> Puppet:
	var puppet: Puppet = named(Puppet.new(), "Puppet")
	named(Label.new(), "Label", puppet)
	return puppet


func _does(node: String, actor: Node) -> void:
	check(answer(node, actor) == Tickwood.SUCCESS, node)


func test_a_text_is_read_as_the_propertys_type() -> void:
	var puppet := _puppet()
	var cases: Array[Array] = [
		["visible", "false", false],
		["z_index", "-3", -3],
		["rotation", "2", 2.0],
		["position", "Vector2(1, 2)", Vector2(1, 2)],
		["modulate", "red", Color.RED],
		["modulate", "#00ff00", Color.GREEN],
		["modulate", "Color(0, 0, 1, 1)", Color.BLUE],
		["mood", "VERY_ANGRY", 4],
		["shown_mood", "VERY_ANGRY", 4],
		["process_mode", "Always", Node.PROCESS_MODE_ALWAYS],
		["friend", "Label", puppet.get_node("Label")],
		["editor_description", "12", "12"],
		["anything", "some words", "some words"],
	]
	for case in cases:
		var arguments := '("%s", "%s")' % case.slice(0, 2)
		same(answer("PropertyIs" + arguments, puppet), Tickwood.FAILURE)
		_does("SetProperty" + arguments, puppet)
		same(puppet.get(str(case[0])), case[2])
		_does("PropertyIs" + arguments, puppet)


func test_a_path_reaches_other_nodes_parts_and_resources() -> void:
	var puppet := _puppet()
	_does('SetProperty("Label:text", "Halt: who goes there?")', puppet)
	same(puppet.get_node("Label").get("text"), "Halt: who goes there?")
	_does('SetProperty("Label:modulate:a", "0.5")', puppet)
	same(puppet.get_node("Label").get("modulate"), Color(1, 1, 1, 0.5))
	_does('SetProperty(":position:y", "0.1")', puppet)
	_does('PropertyIs(":position:y", "0.1")', puppet)
	_does('SetProperty("texture", "res://leaves/texture.tres")', puppet)
	check(puppet.texture != null, "it has a texture")
	_does('SetProperty("texture", "null")', puppet)
	check(puppet.texture == null, "it has none")


func test_numbers_go_both_ways() -> void:
	var puppet := _puppet()
	_does('sequence { SetNumber("skew", 1 / 4.0); SetNumber("z_index", 2.6) }', puppet)
	same(puppet.z_index, 3)
	same(value_of('GetNumber("skew") + GetNumber("z_index")', "float", puppet), 3.25)


func test_a_wrong_property_or_value_is_named_and_changes_nothing() -> void:
	var puppet := _puppet()
	refuses('SetProperty("Lable:text", "")', puppet, 'no node at "Lable" from `Puppet`')
	refuses('SetProperty("Label:txet", "")', puppet, "`Label` (Label) has no property `txet`")
	refuses('SetProperty(":position:w", "1")', puppet, "has no property `position:w`")
	refuses('SetProperty("visible", "no")', puppet, 'type bool, and "no" is not one')
	refuses('SetProperty("z_index", "1.5")', puppet, 'type int, and "1.5" is not one')
	refuses('SetProperty("modulate", "reed")', puppet, "type Color")
	refuses('SetProperty("mood", "SAD")', puppet, "one of CALM, VERY_ANGRY")
	refuses('SetProperty("texture", "res://no.png")', puppet, "the path of a node or a resource")
	refuses('SetProperty("texture", "Label")', puppet, "`texture` cannot hold a Label")
	refuses('SetNumber("visible", 0)', puppet, "type bool, and not a number")
	same([puppet.visible, puppet.z_index, puppet.modulate], [true, 0, Color.WHITE])


func test_a_method_gets_typed_arguments() -> void:
	var puppet := _puppet()
	_does('CallMethod("hurt", ["3", "Label", "VERY_ANGRY"])', puppet)
	_does('CallMethod("hurt", ["0"])', puppet)
	same(puppet.calls, [[3, puppet.get_node("Label"), 4], [0, null, 0]])
	_does('CallMethod("Label:hide")', puppet)
	same(puppet.get_node("Label").get("visible"), false)


func test_a_method_of_another_node_can_be_passed_the_actor() -> void:
	var puppet := _puppet()
	var actor := Node.new()
	_does('CallMethodOn(NodeAt("../Puppet"), "hurt", ["7", "."])', actor)
	same(puppet.calls, [[7, actor, 0]])
	refuses('CallMethodOn(none, "hurt", ["7"])', puppet, "`target` is none")
	same(puppet.calls.size(), 1)


func test_a_method_that_awaits_goes_on_by_itself() -> void:
	var puppet := _puppet()
	_does('CallMethod("nap")', puppet)
	same(puppet.calls, ["asleep"])
	puppet.rested.emit()
	same(puppet.calls, ["asleep", "awake"])


func test_an_actor_can_free_itself() -> void:
	var puppet := _puppet()
	spawn_node('CallMethod("queue_free")', puppet).tick(STEP)
	await frames(2)
	check(not is_instance_valid(puppet), "it is gone")


func test_a_wrong_call_is_named_and_not_made() -> void:
	var puppet := _puppet()
	refuses('CallMethod("heal")', puppet, "has no method `heal`")
	refuses('CallMethod("hurt")', puppet, "arguments for `hurt` is 1 to 3, not 0")
	refuses('CallMethod("hurt", ["lots"])', puppet, "`amount` needs a value of type int")
	refuses('EmitSignal("rested", ["1"])', puppet, "arguments for `rested` is 0, not 1")
	refuses('EmitSignal("yelled")', puppet, "has no signal `yelled`")
	refuses('AwaitSignal("Label:yelled")', puppet, "`Label` (Label) has no signal `yelled`")
	same(puppet.calls, [])


func test_a_signal_is_emitted_with_its_values() -> void:
	var puppet := _puppet()
	puppet.shouted.connect(func(...values: Array) -> void: puppet.calls.append(values))
	_does('EmitSignal("shouted", ["Hey", "2"])', puppet)
	same(puppet.calls, [["Hey", 2.0]])


func test_a_signal_ends_the_wait_for_it() -> void:
	var puppet := _puppet()
	var agent := spawn_node('AwaitSignal("shouted")', puppet)
	puppet.shouted.emit("too early", 1.0)
	same(await play(agent, 3), Tickwood.RUNNING)
	puppet.shouted.emit("now", 1.0)
	same(agent.tick(STEP), Tickwood.SUCCESS)


func test_a_halt_lets_go_of_the_signal_and_a_restore_listens_again() -> void:
	var label := _puppet().get_node("Label")
	var before := label.renamed.get_connections().size()
	var agent := spawn_node('AwaitSignal("Label:renamed")', label.get_parent())
	agent.tick(STEP)
	var saved := agent.save()
	agent.halt()
	same(label.renamed.get_connections().size(), before)
	same(agent.restore(saved), OK)
	same(agent.tick(STEP), Tickwood.RUNNING)
	label.renamed.emit()
	same(agent.tick(STEP), Tickwood.SUCCESS)


func test_the_wait_fails_when_the_signals_node_is_freed() -> void:
	var puppet := _puppet()
	var agent := spawn_node('AwaitSignal("Label:renamed")', puppet)
	agent.tick(STEP)
	expect_errors(["freed"])
	puppet.get_node("Label").free()
	same(agent.tick(STEP), Tickwood.FAILURE)
