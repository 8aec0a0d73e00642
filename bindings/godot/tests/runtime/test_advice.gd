extends "res://suite.gd"
## What a behavior is told when it names something that only GDScript knows.

const Rogue := preload("rogue.gd")


func test_names_from_gdscript_lead_to_what_works() -> void:
	_advises("check(health < 3)", "cannot see the actor's `health`")
	_advises("check(MOST < 3)", "cannot see the actor's `MOST`")
	_advises("check(position.x > 1)", "cannot see the actor's `position`")
	_advises("QueueFree", 'CallMethod("queue_free")')
	_advises("MoveToGoal(self)", 'NodeAt(".")')
	_advises("MoveToPoint2D(Vector2(1, 2))", "vec2(x, y)")
	_advises('SetProperty("visible", false)', "in quotes")
	_advises("Dance", "a leaf class with a `class_name`")


func test_a_plain_unknown_variable_is_still_to_be_declared() -> void:
	_advises("check(stamina < 3)", "var stamina")


func test_what_is_left_out_says_why() -> void:
	_advises("ForgetsUnderscore", "neither `_start` nor `_tick`")
	_advises("check(len(Loot) > 0)", "is an array, and each item has no type")
	_advises("check(robbed.coins > 0)", "cannot hold, here `purse`")


func test_a_tree_that_hides_its_own_leaf_is_told_so() -> void:
	_advises("Pace }; tree Pace { Pace", "hides the script's method")


func test_a_second_name_for_a_number_is_no_member() -> void:
	_advises("check(Pace == Gait.STROLL)", "STROLL")
	same(spawn("tree T { check(Pace == Gait.WALK) }", Rogue.new()).tick(0.1), Tickwood.SUCCESS)


func test_a_signal_that_no_event_can_be_named_after_does_no_harm() -> void:
	same(spawn("tree T { hold }", Rogue.new()).tick(0.1), Tickwood.RUNNING)


func _advises(node: String, words: String) -> void:
	var behavior := TickwoodBehavior.new()
	behavior.text = "tree T { %s }" % node
	var errors := behavior.check(Rogue)
	check(errors.size() == 1 and words in errors[0], "%s: %s" % [node, errors])
