@tool
extends EditorExportPlugin
## Brings manifests and dependencies up to date for an export, and warns of behaviors with errors.

const Actors := preload("actors.gd")

var _actors := Actors.new()


func _get_name() -> String:
	return "Tickwood"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	Tickwood.update_manifests()
	_update_dependencies("res://")
	_actors.forget()


# A file that no scene gives to an agent cannot be checked, since its actor is not known.
func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if type != "TickwoodBehavior":
		return
	var script := _actors.get_script_for(path)
	var behavior := load(path) as TickwoodBehavior
	if behavior != null and (script != null or _actors.is_given(path)):
		for error in behavior.check(script):
			var platform := get_export_platform()
			platform.add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Tickwood", error)


# Godot notes a file's dependencies when it is saved, and a leaf class may be younger than that.
func _update_dependencies(folder: String) -> void:
	var files := EditorInterface.get_resource_filesystem()
	if files.get_filesystem_path(folder) == null:
		return
	for entry in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			_update_dependencies(folder + entry)
		elif entry.ends_with(".tw"):
			files.update_file(folder + entry)
