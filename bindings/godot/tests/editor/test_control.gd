extends "res://suite.gd"
## The editor that a game shows to its players.

const User := preload("user.gd")

const ANT := """tree Ant {
  reactive_selector "needs" {
    guard(Hungry) "eat" { Eat }
    sequence "roam" { Wander }
  }
}
"""


class Ant:
	extends Node

	var doing := ""
	var is_hungry := true

	func hungry() -> bool:
		return is_hungry

	func eat() -> Tickwood.Status:
		doing = "eat"
		return Tickwood.RUNNING

	func wander() -> Tickwood.Status:
		doing = "wander"
		return Tickwood.RUNNING


## A headless Godot has no clipboard.
class Editor:
	extends TickwoodEditor

	var clipboard := ""

	func _get_clipboard() -> String:
		return clipboard

	func _set_clipboard(text: String) -> void:
		clipboard = text


var _ant: Ant
var _agent: TickwoodAgent
var _editor: Editor
var _user: User
var _heard: Array[String]


func test_a_drag_reaches_the_running_agent() -> void:
	await _open()
	same(_ant.doing, "eat")
	await _moves("roam", "eat")
	same(_heard, ["edited", "applied"])
	same(_agent.behavior.text, _editor.get_text())
	_agent.tick(0.1)
	same(_ant.doing, "wander")
	check(_editor.undo())
	_agent.tick(0.1)
	same(_ant.doing, "eat")
	check(not _editor.undo())


func test_an_edit_with_errors_is_held_back() -> void:
	await _open()
	await _selects("Eat")
	await _user.presses(KEY_DELETE)
	check(_editor.has_errors())
	same(_heard, ["edited"])
	same(_agent.behavior.text, ANT)
	await _user.presses(KEY_Z, true)
	same(_editor.get_text(), ANT)


func test_a_node_that_the_game_lacks_is_held_back() -> void:
	await _open()
	await _selects("Wander")
	_editor.clipboard = "Dig\n\n// These nodes need:\n//   action Dig\n"
	await _user.presses(KEY_V, true)
	check(_editor.get_text().contains("action Dig"), _editor.get_text())
	check(_editor.has_errors())
	same(_agent.behavior.text, ANT)


func test_typed_letters_reach_a_label() -> void:
	await _open()
	await _selects("roam")
	await _user.presses(KEY_F2)
	await _user.presses(KEY_A, true)
	await _user.types("é歩")
	await _user.presses(KEY_X, false, "x")
	await _user.presses(KEY_ENTER)
	check(_agent.behavior.text.contains('sequence "é歩x"'), _editor.get_text())


func test_a_composition_is_replaced_by_its_result() -> void:
	await _open()
	await _selects("roam")
	await _user.presses(KEY_F2)
	await _user.presses(KEY_A, true)
	_editor._surface.compose("aru", Vector2i(3, 0))
	await _user.waits()
	await _user.types("歩く")
	_editor._surface.compose("", Vector2i.ZERO)
	await _user.presses(KEY_ENTER)
	check(_editor.get_text().contains('sequence "歩く"'), _editor.get_text())


func test_leaving_the_control_ends_typing() -> void:
	await _open()
	await _selects("roam")
	await _user.presses(KEY_F2)
	await _user.presses(KEY_A, true)
	await _user.types("go")
	_editor.release_focus()
	await _user.waits()
	check(_agent.behavior.text.contains('sequence "go"'), _editor.get_text())


func test_the_clipboard_carries_nodes_of_the_tree_and_of_the_palette() -> void:
	await _open()
	await _selects("Wander")
	await _user.presses(KEY_C, true)
	check(_editor.clipboard.contains("Wander"))
	_editor.only_nodes = ["Eat"]
	await _user.presses(KEY_V, true)
	same(_agent.behavior.text.count("Wander"), 2)
	_editor.clipboard = "wait(1s)"
	await _user.presses(KEY_V, true)
	check(not _editor.get_text().contains("wait"), _editor.get_text())
	_editor.only_nodes = ["Eat", "wait"]
	await _user.presses(KEY_V, true)
	check(_agent.behavior.text.contains("wait(1s)"), _editor.get_text())


func test_keys_that_it_has_no_use_for_go_on_to_the_game() -> void:
	await _open()
	await _selects("roam")
	check(not await _user.presses(KEY_F5), "F5")
	check(not await _user.presses(KEY_Q, false, "q"), "Q")
	check(await _user.presses(KEY_Z, true), "undo, with nothing to undo")
	await _user.presses(KEY_F2)
	check(await _user.presses(KEY_Q, false, "q"), "Q in a field")


func test_it_follows_a_text_from_outside() -> void:
	await _open()
	_agent.behavior.text = ANT.replace("roam", "stroll")
	await _user.waits()
	check(_editor.get_node_rect("stroll").has_area())
	same(_heard, [])


func test_scale_and_position_do_not_mislead_the_mouse() -> void:
	await _open()
	var plain := _editor.get_node_rect("roam")
	_editor.position = Vector2(40, 30)
	_editor.scale = Vector2(0.5, 0.5)
	_editor.size *= 2.0
	_editor.ui_scale = 2.0
	await _rests()
	check(absf(_editor.get_node_rect("roam").size.y - plain.size.y * 2.0) < 1.0)
	await _moves("roam", "eat")
	same(_heard, ["edited", "applied"])


func test_the_wheel_zooms() -> void:
	await _open()
	var before := _editor.get_node_rect("roam")
	await _user.clicks(before.get_center(), MOUSE_BUTTON_WHEEL_DOWN, true)
	await _rests()
	check(_editor.get_node_rect("roam").size.y < before.size.y)


func test_it_runs_no_frame_until_the_agent_does_something_new() -> void:
	await _open()
	_agent.tick(0.1)
	await _rests()
	var frames_before := _editor._surface.get_frame_count()
	for _tick in 5:
		_agent.tick(0.1)
		await _user.waits(1)
	same(_editor._surface.get_frame_count(), frames_before)
	_ant.is_hungry = false
	_agent.tick(0.1)
	await _user.waits()
	check(_editor._surface.get_frame_count() > frames_before)


func test_editing_goes_on_after_the_agent_is_freed() -> void:
	await _open()
	_ant.free()
	await _rests()
	await _moves("roam", "eat")
	same(_heard, ["edited", "applied"])


func test_any_size_and_any_behavior_can_be_drawn() -> void:
	await _open()
	await _selects("roam")
	_editor.panels = 1023
	for side: float in [0.0, 1.0, 40.0, 230.0]:
		_editor.size = Vector2(side, side)
		await _user.waits(2)
	_editor.size = Vector2(900, 500)
	_editor.agent = null
	_editor.behavior = null
	await _user.waits(2)
	same(_editor.get_text(), "")
	var broken := TickwoodBehavior.new()
	broken.text = "tree {"
	_editor.behavior = broken
	await _user.waits(2)
	check(_editor.has_errors())


func _open() -> void:
	_ant = Ant.new()
	_agent = spawn(ANT, _ant)
	_editor = Editor.new()
	_editor.size = Vector2(900, 500)
	_editor.direction = TickwoodEditor.Direction.DOWN
	_editor.behavior = _agent.behavior
	_editor.agent = _agent
	_heard = []
	_editor.edited.connect(_heard.append.bind("edited"))
	_editor.applied.connect(_heard.append.bind("applied"))
	var viewport := SubViewport.new()
	viewport.size = Vector2i(1000, 600)
	viewport.add_child(_editor)
	add(viewport)
	viewport.notify_mouse_entered()
	_user = User.new(_editor)
	_agent.tick(0.1)
	await _rests()


# Waits for the nodes to stop moving.
func _rests() -> void:
	var count := -1
	while count != _editor._surface.get_frame_count():
		count = _editor._surface.get_frame_count()
		await _user.waits(4)


func _selects(node: String) -> void:
	await _user.clicks(_editor.get_node_rect(node).get_center())


func _moves(node: String, before: String) -> void:
	await _user.moves(_editor.get_node_rect(node), _editor.get_node_rect(before))
