@tool
extends Control
## Shows egui, and hands it Godot's input. A script that extends this one says what a frame holds.

var _surface := TickwoodSurface.new()
var _uses_ime := false


func _init() -> void:
	focus_mode = Control.FOCUS_ALL
	clip_contents = true
	var blending := CanvasItemMaterial.new()
	blending.blend_mode = CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA
	blending.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	_surface.attach(get_canvas_item(), blending)


# Godot calls this for each script in the chain, so an override of `_process` cannot hide it.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			set_process(true)
		NOTIFICATION_PROCESS:
			_update()
		NOTIFICATION_MOUSE_EXIT_SELF:
			_surface.lose_mouse()
		NOTIFICATION_FOCUS_ENTER, NOTIFICATION_WM_WINDOW_FOCUS_IN:
			_surface.set_focused(has_focus())
		NOTIFICATION_WM_WINDOW_FOCUS_OUT:
			_surface.set_focused(false)
		NOTIFICATION_FOCUS_EXIT:
			_surface.set_focused(false)
			_surface.leave()
			_set_uses_ime(false)
		NOTIFICATION_OS_IME_UPDATE:
			if _uses_ime:
				_surface.compose(DisplayServer.ime_get_text(), DisplayServer.ime_get_selection())


func _gui_input(event: InputEvent) -> void:
	if event is InputEventWithModifiers:
		_surface.set_modifiers((event as InputEventWithModifiers).get_modifiers_mask())
	if event is InputEventKey:
		if not _take_key(event as InputEventKey):
			return
	elif event is InputEventMouseButton:
		_take_button(event as InputEventMouseButton)
	elif event is InputEventMouseMotion:
		_surface.move_mouse((event as InputEventMouseMotion).position)
	elif event is InputEventPanGesture:
		_surface.pan((event as InputEventPanGesture).delta)
	elif event is InputEventMagnifyGesture:
		_surface.magnify((event as InputEventMagnifyGesture).factor)
	else:
		return
	accept_event()


# Runs one frame of egui on `_surface`.
func _run_frame() -> void:
	pass


# Called on each of Godot's frames, before egui's.
func _poll() -> void:
	pass


func _get_ui_scale() -> float:
	return 1.0


func _is_dark() -> bool:
	return true


func _get_clipboard() -> String:
	return DisplayServer.clipboard_get()


func _set_clipboard(text: String) -> void:
	DisplayServer.clipboard_set(text)


func _update() -> void:
	_poll()
	if not is_visible_in_tree() or not Rect2(Vector2.ZERO, size).has_area():
		return
	var viewport := get_viewport()
	var to_pixels := viewport.get_stretch_transform() * viewport.global_canvas_transform
	to_pixels *= get_global_transform_with_canvas()
	_surface.place(size, to_pixels, _get_ui_scale(), _get_opacity(), _is_dark())
	if _surface.wants_frame():
		_run_frame()
	_surface.paint()
	_show_output()


func _get_opacity() -> float:
	var opacity := 1.0
	var item: CanvasItem = self
	while item != null:
		opacity *= item.modulate.a
		item = null if item.top_level else item.get_parent() as CanvasItem
	return opacity


func _show_output() -> void:
	if not is_inside_tree():
		return
	mouse_default_cursor_shape = _surface.get_cursor_shape() as CursorShape
	var copied := _surface.take_copied()
	if not copied.is_empty():
		_set_clipboard(copied)
	_set_uses_ime(_surface.is_typing())
	if _uses_ime:
		var to_window := get_viewport().get_screen_transform() * get_global_transform_with_canvas()
		var caret := to_window * _surface.get_caret().end
		DisplayServer.window_set_ime_position(caret, get_window().get_window_id())


func _set_uses_ime(wanted: bool) -> void:
	if wanted == _uses_ime or not DisplayServer.has_feature(DisplayServer.FEATURE_IME):
		return
	_uses_ime = wanted
	if is_inside_tree():
		DisplayServer.window_set_ime_active(wanted, get_window().get_window_id())


func _take_button(button: InputEventMouseButton) -> void:
	_surface.move_mouse(button.position)
	if button.button_index > MOUSE_BUTTON_MIDDLE:
		_surface.set_button(button.button_index, button.pressed, button.position, button.factor)
		return
	if button.pressed and focus_mode != Control.FOCUS_NONE:
		grab_focus()
	# egui misses a drag that begins or ends in the same frame as the move, as in a slow game.
	_run_frame()
	_surface.set_button(button.button_index, button.pressed, button.position, button.factor)
	_run_frame()
	if not Rect2(Vector2.ZERO, size).has_point(button.position):
		_surface.lose_mouse()


# Says whether the key is used up. The others go on to Godot's shortcuts and to the game.
func _take_key(key: InputEventKey) -> bool:
	if not key.pressed:
		_surface.release_key(key.keycode)
		return false
	if key.is_action("ui_cut", true):
		_surface.cut()
	elif key.is_action("ui_copy", true):
		_surface.copy()
	elif key.is_action("ui_paste", true):
		_surface.paste(_get_clipboard())
	else:
		_surface.press_key(key.keycode, key.unicode)
		_run_frame()
		return _surface.took_key()
	_run_frame()
	_show_output()
	return true
