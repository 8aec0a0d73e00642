extends SceneTree
## Prints a line of JSON for each tick. Its arguments are the file, the script and how many ticks.

const ScriptedRun := preload("scripted_run.gd")


func _initialize() -> void:
	ProjectSettings.set_setting("tickwood/link/enabled", false)
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	var run := ScriptedRun.new()
	root.add_child(run)
	var is_taken := run.begin(arguments[0], arguments[1])
	for _tick in int(arguments[2]) if is_taken else 0:
		print(JSON.stringify(run.step(), "", false, true))
	quit(0 if is_taken else 1)
