@tool
extends RefCounted
## Works a control with made-up mouse and key events, which go through its viewport.

var _control: Control


func _init(control: Control) -> void:
	_control = control


func waits(frames := 3) -> void:
	for _frame in frames:
		await _control.get_tree().process_frame


func points_at(position: Vector2) -> void:
	var event := InputEventMouseMotion.new()
	event.position = _control.get_global_transform() * position
	_push(event)
	await waits(2)


func sets_button(button: MouseButton, pressed: bool, position: Vector2, ctrl := false) -> void:
	var event := InputEventMouseButton.new()
	event.position = _control.get_global_transform() * position
	event.button_index = button
	event.pressed = pressed
	event.command_or_control_autoremap = ctrl
	_push(event)


func clicks(position: Vector2, button := MOUSE_BUTTON_LEFT, ctrl := false) -> void:
	await points_at(position)
	sets_button(button, true, position, ctrl)
	sets_button(button, false, position, ctrl)
	await waits()


## Drags a node to stand before another.
func moves(node: Rect2, before: Rect2) -> void:
	var target := before.position + before.size * 0.08
	await points_at(node.get_center())
	sets_button(MOUSE_BUTTON_LEFT, true, node.get_center())
	await points_at(node.get_center().lerp(target, 0.5))
	await points_at(target)
	sets_button(MOUSE_BUTTON_LEFT, false, target)
	await waits()


## Says whether the key was used up.
func presses(code: Key, ctrl := false, letter := "") -> bool:
	var event := InputEventKey.new()
	event.keycode = code
	event.unicode = letter.unicode_at(0) if not letter.is_empty() else 0
	event.command_or_control_autoremap = ctrl
	event.pressed = true
	_push(event)
	var is_used := _control.get_viewport().is_input_handled()
	var release: InputEventKey = event.duplicate()
	release.pressed = false
	_push(release)
	await waits()
	return is_used


## Sends letters without keys, as an input method does.
func types(text: String) -> void:
	for letter in text:
		await presses(KEY_NONE, false, letter)


func _push(event: InputEvent) -> void:
	_control.get_viewport().push_input(event, true)
