@tool
extends RefCounted
## Finds the script of the actor that a behavior is given to, without running any scene.

# The saved scenes that use each `.tw` file.
var _scenes: Dictionary[String, PackedStringArray] = {}
var _has_listed := false


func forget() -> void:
	_has_listed = false


## The script of the first actor with the behavior at this path, or null. Open scenes come first.
func get_script_for(path: String) -> Script:
	for root in EditorInterface.get_open_scene_roots():
		var found := _find_in_tree(root, path)
		if found != null:
			return found
	for scene in _scenes_that_use(path):
		var found := _find_in_scene(scene, path)
		if found != null:
			return found
	return null


## Whether an agent in a saved scene has the behavior at this path, with a script or without.
func is_given(path: String) -> bool:
	for scene in _scenes_that_use(path):
		for node in scene.get_node_count():
			if scene.get_node_type(node) == &"TickwoodAgent":
				if _is_behavior(_get_property(scene, node, &"behavior"), path):
					return true
	return false


func _scenes_that_use(path: String) -> Array[SceneState]:
	if not _has_listed:
		_has_listed = true
		_scenes.clear()
		_list(EditorInterface.get_resource_filesystem().get_filesystem())
	var found: Array[SceneState] = []
	for scene_path: String in _scenes.get(path, PackedStringArray()):
		var scene := load(scene_path) as PackedScene
		if scene != null:
			found.append(scene.get_state())
	return found


func _list(folder: EditorFileSystemDirectory) -> void:
	for index in folder.get_subdir_count():
		_list(folder.get_subdir(index))
	for index in folder.get_file_count():
		if folder.get_file_type(index) == &"PackedScene":
			_note_scene(folder.get_file_path(index))


func _note_scene(scene_path: String) -> void:
	# The others are imported models.
	if scene_path.get_extension() not in ["tscn", "scn"]:
		return
	for dependency in ResourceLoader.get_dependencies(scene_path):
		# It is a path, or "UID::TYPE::PATH".
		var path := dependency.get_slice("::", 2 if dependency.begins_with("uid://") else 0)
		if path.ends_with(".tw"):
			var scenes: PackedStringArray = _scenes.get_or_add(path, PackedStringArray())
			scenes.append(scene_path)


static func _find_in_tree(root: Node, path: String) -> Script:
	for agent in root.find_children("*", "TickwoodAgent", true, false):
		var script: Script = agent.get_parent().get_script()
		if script != null and _is_behavior(agent.get("behavior"), path):
			return script
	return null


static func _find_in_scene(scene: SceneState, path: String) -> Script:
	for node in scene.get_node_count():
		if _is_behavior(_get_property(scene, node, &"behavior"), path):
			var script := _get_script_at(scene, _get_path(scene, node).get_base_dir())
			if script != null:
				return script
	return null


# The node may have its script from a scene that this one inherits from, or has an instance of.
static func _get_script_at(scene: SceneState, path: String) -> Script:
	for node: int in range(scene.get_node_count() - 1, -1, -1):
		var own_path := _get_path(scene, node)
		var script: Script = _get_property(scene, node, &"script") if own_path == path else null
		var instance := scene.get_node_instance(node)
		if script == null and instance != null and (path + "/").begins_with(own_path + "/"):
			script = _get_script_at(instance.get_state(), "." + path.trim_prefix(own_path))
		if script != null:
			return script
	return null


# "." for the root, and "./Enemy/Agent" below it.
static func _get_path(scene: SceneState, node: int) -> String:
	var path := String(scene.get_node_path(node))
	return path if path.begins_with(".") else "./" + path


static func _get_property(scene: SceneState, node: int, property: StringName) -> Variant:
	for index in scene.get_node_property_count(node):
		if scene.get_node_property_name(node, index) == property:
			return scene.get_node_property_value(node, index)
	return null


static func _is_behavior(value: Variant, path: String) -> bool:
	if value is not TickwoodBehavior:
		return false
	var behavior: TickwoodBehavior = value
	return behavior.resource_path == path
