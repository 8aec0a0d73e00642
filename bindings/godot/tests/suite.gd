extends Node
## What each test file extends. Every test gets a new one in the scene, freed with its children.

var problems: Array[String] = []
var expected_errors: Array[String] = []
var checks := 0


func check(ok: bool, what: String = "") -> void:
	checks += 1
	if not ok:
		var calls := get_stack().filter(
			func(it: Dictionary) -> bool: return it["source"] != "res://suite.gd"
		)
		problems.append("line %s: %s" % [calls[0]["line"] if calls else "?", what])


## Arrays are equal by their items, whatever their types, and a `StringName` equals its `String`.
func same(got: Variant, wanted: Variant) -> void:
	check(_is_same(got, wanted), "got %s, wanted %s" % [got, wanted])


## Each part must be in one error or warning from here on. Any other fails the test.
func expect_errors(parts: Array[String]) -> void:
	if expected_errors.is_empty():
		printerr("<<< expected errors")
	expected_errors.append_array(parts)


func add(node: Node) -> Node:
	add_child(node)
	return node


## An agent that is ticked by hand, under `actor`, which is added to the scene unless it is there.
func spawn(text: String, actor: Node = null) -> TickwoodAgent:
	var behavior := TickwoodBehavior.new()
	behavior.text = text
	return spawn_with(behavior, actor)


func spawn_with(behavior: TickwoodBehavior, actor: Node = null) -> TickwoodAgent:
	var agent := TickwoodAgent.new()
	agent.name = "Agent"
	agent.update_mode = TickwoodAgent.UPDATE_MANUAL
	agent.behavior = behavior
	if actor == null:
		actor = Node.new()
	actor.add_child(agent)
	if not actor.is_inside_tree():
		add_child(actor)
	return agent


## Lets this many physics frames run to their end.
func frames(count: int) -> void:
	for _frame in count:
		await get_tree().physics_frame
	await get_tree().process_frame


## Waits for work that takes real time, and says whether `is_done` came true.
func until(is_done: Callable) -> bool:
	var deadline := Time.get_ticks_msec() + 30_000
	while not is_done.call() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(2)
		await frames(1)
	return is_done.call()


func _is_same(got: Variant, wanted: Variant) -> bool:
	if typeof(got) >= TYPE_ARRAY and typeof(wanted) >= TYPE_ARRAY:
		var items: Array = type_convert(got, TYPE_ARRAY)
		var others: Array = type_convert(wanted, TYPE_ARRAY)
		var is_alike := func(index: int) -> bool: return _is_same(items[index], others[index])
		return items.size() == others.size() and range(items.size()).all(is_alike)
	if got is StringName or wanted is StringName:
		return str(got) == str(wanted)
	return typeof(got) == typeof(wanted) and got == wanted
