@tool
extends EditorExportPlugin
## Brings the manifests and the behaviors' dependencies up to date before an export.


func _get_name() -> String:
	return "Tickwood"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	Tickwood.update_manifests()
	_update_dependencies("res://")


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
