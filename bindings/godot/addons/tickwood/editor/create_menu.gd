@tool
extends EditorContextMenuPlugin
## Adds behaviors to "Create New" in the FileSystem dock.

## The folder's path ends in a slash.
signal file_wanted(folder: String)

var icon: Texture2D


func _popup_menu(paths: PackedStringArray) -> void:
	var folder := "res://" if paths.is_empty() else paths[0]
	if not DirAccess.dir_exists_absolute(folder):
		folder = folder.get_base_dir()
	add_context_menu_item("Tickwood Behavior...", _on_chosen.bind(folder.path_join("")), icon)


func _on_chosen(_paths: Variant, folder: String) -> void:
	file_wanted.emit(folder)
