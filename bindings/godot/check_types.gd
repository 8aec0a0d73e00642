extends SceneTree
## Compiles every script of a project, with Godot's warnings and untyped declarations as errors.
## usage: godot --headless --path PROJECT -s PATH/check_types.gd

const WARNINGS: String = "debug/gdscript/warnings/"
const IGNORE: int = 0
const WARN: int = 1
const ERROR: int = 2


func _initialize() -> void:
	for setting in ProjectSettings.get_property_list():
		var setting_name: String = setting["name"]
		var level: Variant = ProjectSettings.get_setting(setting_name)
		if setting_name.begins_with(WARNINGS) and level is int and level == WARN:
			ProjectSettings.set_setting(setting_name, ERROR)
	ProjectSettings.set_setting(WARNINGS + "untyped_declaration", ERROR)
	# A signal that is an event is often emitted by another script.
	ProjectSettings.set_setting(WARNINGS + "unused_signal", IGNORE)
	# Addons are exempt by default.
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
	ProjectSettings.settings_changed.emit()
	print("compiled %d scripts" % _compile("res://"))
	quit()


func _compile(folder: String) -> int:
	if FileAccess.file_exists(folder + ".gdignore"):
		return 0
	var count := 0
	for entry in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			count += _compile(folder + entry)
		elif entry.ends_with(".gd"):
			ResourceLoader.load(folder + entry, "", ResourceLoader.CACHE_MODE_IGNORE)
			count += 1
	return count
