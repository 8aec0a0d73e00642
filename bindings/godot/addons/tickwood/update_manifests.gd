extends SceneTree
## Writes the project's manifests without the editor:
## [code]godot --headless -s addons/tickwood/update_manifests.gd[/code]


func _initialize() -> void:
	quit(0 if Tickwood.update_manifests() == OK else 1)
