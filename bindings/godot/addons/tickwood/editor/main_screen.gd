@tool
extends "surface.gd"
## The tab in Godot's editor: the studio, with the project's files and its running game.

## Something here needs the user: a breakpoint has tripped, or saving has a question.
signal attention_wanted

const Actors := preload("actors.gd")

var studio: TickwoodStudioCore

var _actors := Actors.new()
var _is_stale := true
var _held_game := false


func _init() -> void:
	super()
	name = "Tickwood"
	size_flags_vertical = Control.SIZE_EXPAND_FILL
	var state := EditorInterface.get_editor_paths().get_project_settings_dir().path_join("tickwood")
	var root := ProjectSettings.globalize_path("res://")
	studio = TickwoodStudioCore.create(_surface, root, ProjectSettings.globalize_path(state))
	visibility_changed.connect(_on_visibility_changed)


func _exit_tree() -> void:
	studio.store_work()


## Has the files, and the scripts' nodes, looked at again.
func mark_stale() -> void:
	_is_stale = true


func save_all() -> void:
	if studio.get_unsaved().is_empty():
		return
	studio.save_all()
	_announce_written()
	if not studio.get_unsaved().is_empty():
		attention_wanted.emit()


func _run_frame() -> void:
	studio.run_frame(_actors.get_script_for)


func _poll() -> void:
	_announce_written()
	if _is_stale and not EditorInterface.get_resource_filesystem().is_scanning():
		_is_stale = false
		_refresh()
	if not is_visible_in_tree():
		studio.work_while_hidden()
	if studio.holds_game() != _held_game:
		_held_game = not _held_game
		if _held_game:
			attention_wanted.emit()


func _get_ui_scale() -> float:
	return EditorInterface.get_editor_scale()


func _is_dark() -> bool:
	return get_theme_color("base_color", "Editor").get_luminance() < 0.5


func _refresh() -> void:
	# A manifest is found by the `use` lines that lead to it, so those are mended first.
	studio.refresh()
	Tickwood.update_manifests()
	_actors.forget()
	studio.refresh()


func _on_visibility_changed() -> void:
	if visible:
		# A scene that is being edited may have given a behavior to another actor.
		mark_stale()
	else:
		studio.store_work()


# Godot would notice by itself only when its window is next focused.
func _announce_written() -> void:
	var files := EditorInterface.get_resource_filesystem()
	for path in studio.take_written():
		if ResourceLoader.has_cached(path):
			ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
		if files.get_filesystem_path(path.get_base_dir()) == null:
			files.scan()
		else:
			files.update_file(path)
		mark_stale()
