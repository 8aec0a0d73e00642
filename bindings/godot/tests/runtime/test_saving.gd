extends "puppet_suite.gd"

const GUARD := """
var n: int
var friend: entity
var things: [entity]
tree T { machine { state Busy { sequence { wait(1s); CountUp(4, total = n); Greet(friend) } } } }
"""


func test_a_save_goes_on_in_a_new_scene_with_its_nodes() -> void:
	run(GUARD)
	var friend := add_named(Node2D.new(), "Friend")
	agent.set_variable("friend", friend)
	agent.set_variable("things", [puppet, Puppet, 7])
	ticks("RRRR")
	var bytes := agent.save()
	for old in get_children():
		old.free()
	heard.clear()
	_restore_in_new_scene(bytes)


func test_a_save_of_the_first_release_opens() -> void:
	puppet.free()
	_restore_in_new_scene(FileAccess.get_file_as_bytes("res://runtime/released/guard.save"))


func test_restoring_halts_what_runs_and_an_await_starts_again() -> void:
	run("tree T { Nap }")
	ticks("R")
	puppet.go.emit()
	same(agent.restore(agent.save()), OK)
	ticks("R")
	same(puppet.trail, ["asleep", "stirs", "halt nap", "asleep"])


func test_one_wrong_bit_is_noticed() -> void:
	expect_errors(["damaged"])
	run("var n: int; tree T { CountUp(total = n) }")
	ticks("R")
	var saved := agent.save()
	saved[-4] ^= 1
	same(agent.restore(saved), ERR_INVALID_DATA)


func test_a_save_of_a_save_keeps_the_actions_data() -> void:
	run("var n: int; tree T { CountUp(total = n) }")
	ticks("RR")
	agent.restore(agent.save())
	agent.restore(agent.save())
	ticks("S")


func test_what_cannot_be_kept_is_said() -> void:
	expect_errors(["has no path", "nothing at `../Friend`", "does not fit the behavior whole"])
	run(GUARD)
	var friend := add_named(Node2D.new(), "Friend")
	var loose := RefCounted.new()
	agent.set_variable("friend", friend)
	agent.set_variable("things", [loose])
	agent.set_variable("n", 1)
	var bytes := agent.save()
	friend.free()
	agent.behavior.text = "var friend: entity; var things: [entity]; tree T { hold }"
	same(agent.restore(bytes), OK)
	same([agent.get_variable("friend"), agent.get_variable("things")], [null, [null]])


func test_bad_bytes_change_nothing() -> void:
	expect_errors(["not a saved agent", "cut short", "later release", "damaged"])
	run("tree T { Walk }")
	ticks("R")
	var good := agent.save()
	var later := good.duplicate()
	later[4] = 2
	var changed := good.duplicate()
	changed[50] ^= 1
	for bytes: PackedByteArray in [PackedByteArray(), good.slice(0, -1), later, changed]:
		same(agent.restore(bytes), ERR_INVALID_DATA)
	ticks("RS")


func _restore_in_new_scene(bytes: PackedByteArray) -> void:
	var friend := add_named(Node2D.new(), "Friend")
	puppet = add_named(Puppet.new(), "Newcomer")
	run(GUARD)
	same(agent.restore(bytes), OK)
	same(heard, ["+Busy"])
	same(agent.get_variable("things"), [puppet, Puppet, 7])
	ticks("RR")
	same(puppet.trail, [["restore", 2], friend])
