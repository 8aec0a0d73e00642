@tool
extends EditorExportPlugin
## Makes sure that an export has all that its behaviors and their editor need.

const Surface := preload("surface.gd")


func _get_name() -> String:
	return "Tickwood"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	Tickwood.update_manifests()
	_update_dependencies("res://")


# Godot does not count a script's base among its dependencies.
func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	var base := (Surface as Script).resource_path
	var takes_all := (
		get_export_preset().get_export_filter() == EditorExportPreset.EXPORT_ALL_RESOURCES
	)
	if path == base.get_base_dir().path_join("tickwood_editor.gd") and not takes_all:
		add_file(base, FileAccess.get_file_as_bytes(base), false)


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
