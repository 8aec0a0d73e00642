@tool
extends EditorPlugin
## Uses the Tickwood plugin as a developer would, if Godot is started with `-- drive`.

const MainScreen := preload("res://addons/tickwood/editor/main_screen.gd")
const User := preload("res://user.gd")

# Only ends a run that would otherwise hang.
const PATIENCE_MSEC := 120_000

var _screen: MainScreen
var _user: User


func _ready() -> void:
	if "drive" in OS.get_cmdline_user_args():
		_drive.call_deferred()


func _run_scene(_scene: String, args: PackedStringArray) -> PackedStringArray:
	if DisplayServer.get_name() == "headless":
		args.append("--headless")
	return args


func _drive() -> void:
	var files := EditorInterface.get_resource_filesystem()
	await _until("the scan", func() -> bool: return not files.is_scanning())
	await _until("the main scene", EditorInterface.get_edited_scene_root)
	get_window().size = Vector2i(1900, 1000)
	EditorInterface.get_editor_settings().set_setting("network/debug/remote_port", 17270)
	_find_screen()
	await _opens_and_saves()
	await _follows_the_project()
	await _debugs_the_game()
	await _keeps_work_while_disabled()
	print("The plugin was driven to the end.")
	var editor := EditorInterface.get_base_control().get_parent()
	editor.notification.call_deferred(NOTIFICATION_WM_CLOSE_REQUEST)


func _opens_and_saves() -> void:
	# A scene that inherits the actor's script is all that leads to this file's nodes.
	EditorInterface.close_scene()
	await _opens("res://ai/moves.tw", "settle")
	_check(_report()["errors"] == 0, "a used file has the nodes of its user's actor")
	await _opens("res://ai/bat.tw", "feed")
	var fields := EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	var edited := fields.map(func(it: EditorProperty) -> String: return it.get_edited_property())
	_check("script" in edited and "text" not in edited, "the Inspector cannot empty the file")
	await _labels("feed", "dine")
	_check(_unsaved_status().contains("bat.tw"), "quitting would ask")
	await _user.presses(KEY_S, true)
	_check(_read("res://ai/bat.tw").contains('"dine"'), "Ctrl+S saves")
	var behavior: TickwoodBehavior = load("res://ai/bat.tw")
	_check(behavior.text.contains('"dine"'), "the loaded resource follows")

	await _labels("dine", "sup")
	EditorInterface.open_scene_from_path("res://cave.tscn")
	await _user.waits()
	# Without a preview, which a headless Godot cannot draw.
	EditorInterface.save_scene_as("res://cave.tscn", false)
	_check(_read("res://ai/bat.tw").contains('"sup"'), "saving the scene saves behaviors")
	_check(_unsaved_status().is_empty(), "nothing is left to ask about")


func _follows_the_project() -> void:
	await _opens("res://ai/bat.tw", "sup")
	_write("res://ai/bat.tw", _read("res://ai/bat.tw").replace("Hungry", "Starving"))
	await _until("the change on disk", func() -> bool: return _report()["errors"] == 1)
	var script: GDScript = load("res://bat.gd")
	script.source_code = script.source_code.replace("hungry", "starving")
	script.reload(true)
	ResourceSaver.save(script)
	await _until("the new method", func() -> bool: return _report()["errors"] == 0)

	DirAccess.rename_absolute("res://ai/moves.tw", "res://moves.tw")
	EditorInterface.get_file_system_dock().files_moved.emit("res://ai/moves.tw", "res://moves.tw")
	await _user.waits()
	_check(_read("res://ai/bat.tw").begins_with('use "../moves.tw"'), "a use line follows a move")

	await _clicks("New file")
	await _user.types("owl")
	await _user.presses(KEY_ENTER)
	var files := EditorInterface.get_resource_filesystem()
	await _until(
		"the new file", func() -> bool: return files.get_file_type("res://ai/owl.tw") != ""
	)


func _debugs_the_game() -> void:
	await _opens("res://ai/bat.tw", "sup")
	if OS.get_executable_path().get_file().begins_with("ld-"):
		print("notice: through a loader Godot cannot start games, so none is debugged")
		return
	EditorInterface.play_main_scene()
	await _until("the link", _has_widget.bind("Send to game"))
	await _user.clicks(_place("nodes", "sup").get_center())
	await _user.presses(KEY_F9)
	EditorInterface.set_main_screen_editor("2D")
	await _until("the breakpoint to bring the tab back", _screen.is_visible_in_tree)
	EditorInterface.stop_playing_scene()
	await _until("the game's end", _has_widget.bind("No game is connected"))
	await _clicks("Stop")


func _keeps_work_while_disabled() -> void:
	await _labels("sup", "feast")
	EditorInterface.set_plugin_enabled("tickwood", false)
	await get_tree().process_frame
	await get_tree().process_frame
	EditorInterface.set_plugin_enabled("tickwood", true)
	_find_screen()
	EditorInterface.set_main_screen_editor("Tickwood")
	await _clicks("Recover")
	await _clicks("File")
	await _clicks("Save all")
	_check(_read("res://ai/bat.tw").contains('"feast"'), "the draft had the edit")


func _find_screen() -> void:
	_screen = EditorInterface.get_editor_main_screen().get_node("Tickwood")
	_user = User.new(_screen)


func _unsaved_status() -> String:
	for plugin in get_parent().get_children():
		var script: Script = plugin.get_script()
		if script != null and script.resource_path == "res://addons/tickwood/editor/plugin.gd":
			return plugin.call("_get_unsaved_status", "")
	return "there is no plugin"


func _opens(path: String, node: String) -> void:
	EditorInterface.edit_resource(load(path))
	await _until(path, func() -> bool: return _screen.visible and _place("nodes", node).has_area())
	await _user.waits()


func _labels(node: String, label: String) -> void:
	await _user.clicks(_place("nodes", node).get_center())
	await _user.presses(KEY_F2)
	await _user.presses(KEY_A, true)
	await _user.types(label)
	await _user.presses(KEY_ENTER)


func _clicks(widget: String) -> void:
	await _until(widget, _has_widget.bind(widget))
	await _user.waits()
	await _user.clicks(_place("widgets", widget).get_center())


func _has_widget(widget: String) -> bool:
	return _place("widgets", widget).has_area()


func _report() -> Dictionary:
	if _screen._surface.get_frame_count() == 0:
		return {"nodes": {}, "widgets": {}}
	return JSON.parse_string(_screen.studio.report())


func _place(kind: String, label: String) -> Rect2:
	var places: Dictionary = _report()[kind]
	var sides: PackedFloat32Array = places.get(label, [0, 0, 0, 0])
	var in_points := Rect2(sides[0], sides[1], sides[2] - sides[0], sides[3] - sides[1])
	return Transform2D.IDENTITY.scaled(Vector2.ONE * EditorInterface.get_editor_scale()) * in_points


func _read(path: String) -> String:
	return FileAccess.get_file_as_string(path)


func _write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _until(what: String, holds: Callable) -> void:
	var start := Time.get_ticks_msec()
	while not holds.call():
		_check(Time.get_ticks_msec() - start < PATIENCE_MSEC, "gave up waiting for " + what)
		await get_tree().create_timer(0.05).timeout


func _check(holds: bool, what: String) -> void:
	if not holds:
		push_error("Failed: %s\n%s" % [what, _report() if _screen != null else {}])
		get_tree().quit(1)
