@tool
extends EditorPlugin
## Ties the Tickwood tab to Godot's editor: its files, its saving and its running game.

const CreateMenu := preload("create_menu.gd")
const Exporter := preload("exporter.gd")
const GameListener := preload("game_listener.gd")
const MainScreen := preload("main_screen.gd")
const TextHider := preload("text_hider.gd")

const TITLE := "Tickwood"

var _screen: MainScreen
var _listener: GameListener
var _create_menu: CreateMenu
var _exporter: Exporter
var _text_hider: TextHider


func _enter_tree() -> void:
	_screen = MainScreen.new()
	_screen.hide()
	_screen.attention_wanted.connect(_show_screen)
	EditorInterface.get_editor_main_screen().add_child(_screen)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_screen.mark_stale)
	EditorInterface.get_file_system_dock().files_moved.connect(_on_file_moved)
	resource_saved.connect(_screen.mark_stale.unbind(1))

	_listener = GameListener.new()
	_listener.link_opened.connect(_screen.studio.note_game_started)
	_listener.game_ended.connect(_screen.studio.note_game_ended)
	add_debugger_plugin(_listener)

	_create_menu = CreateMenu.new()
	_create_menu.icon = _get_plugin_icon()
	_create_menu.file_wanted.connect(_ask_for_new_file)
	add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_FILESYSTEM_CREATE, _create_menu)

	_exporter = Exporter.new()
	add_export_plugin(_exporter)

	_text_hider = TextHider.new()
	add_inspector_plugin(_text_hider)


func _exit_tree() -> void:
	EditorInterface.get_file_system_dock().files_moved.disconnect(_on_file_moved)
	remove_inspector_plugin(_text_hider)
	remove_export_plugin(_exporter)
	remove_context_menu_plugin(_create_menu)
	remove_debugger_plugin(_listener)
	_screen.queue_free()
	_screen = null
	_listener = null
	_create_menu = null
	_exporter = null
	_text_hider = null


func _get_plugin_name() -> String:
	return TITLE


# Drawn from its source, because a new project has not imported it yet when the plugin starts.
func _get_plugin_icon() -> Texture2D:
	var script: Script = get_script()
	var path := script.resource_path.get_base_dir().path_join("../icons/behavior.svg")
	var color := EditorInterface.get_editor_theme().get_color("font_color", "Editor")
	var source := FileAccess.get_file_as_string(path.simplify_path())
	var colors := {Color("e0e0e0"): Color(color, 1.0)}
	return DPITexture.create_from_string(source, EditorInterface.get_editor_scale(), 1.0, colors)


func _has_main_screen() -> bool:
	return true


func _make_visible(is_shown: bool) -> void:
	if _screen != null:
		_screen.visible = is_shown


func _handles(object: Object) -> bool:
	var behavior := object as TickwoodBehavior
	return behavior != null and behavior.resource_path.ends_with(".tw")


func _edit(object: Object) -> void:
	if object != null:
		_screen.studio.open((object as TickwoodBehavior).resource_path)
		_show_screen.call_deferred()


func _get_unsaved_status(for_scene: String) -> String:
	var unsaved := _screen.studio.get_unsaved()
	if unsaved.is_empty() or not for_scene.is_empty():
		return ""
	return "Save changes to the following behavior(s) before closing?\n" + "\n".join(unsaved)


func _save_external_data() -> void:
	_screen.save_all()


func _show_screen() -> void:
	EditorInterface.set_main_screen_editor(TITLE)
	if _screen.is_visible_in_tree():
		_screen.grab_focus()


func _ask_for_new_file(folder: String) -> void:
	_screen.studio.ask_for_new_file(folder)
	_show_screen()


func _on_file_moved(from: String, to: String) -> void:
	if from.ends_with(".tw") and to.ends_with(".tw"):
		_screen.studio.note_move(from, to)
		_screen.mark_stale()
	elif from.ends_with(".gd") and FileAccess.file_exists(from + ".tw"):
		_move_manifest(from + ".tw", to + ".tw")


# A manifest is tied to its script by its name and its folder.
func _move_manifest(from: String, to: String) -> void:
	if not FileAccess.file_exists(to) and DirAccess.rename_absolute(from, to) == OK:
		DirAccess.remove_absolute(from + ".uid")
		_on_file_moved(from, to)
