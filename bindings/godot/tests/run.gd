extends SceneTree
## Runs each `test_` function of each `test_*.gd`. An argument after `--` picks some by name.

const Suite := preload("res://suite.gd")


## Keeps each error and warning, from any thread.
class Ears:
	extends Logger

	var _heard: Array[String] = []
	var _mutex := Mutex.new()

	func take() -> Array[String]:
		_mutex.lock()
		var heard := _heard
		_heard = []
		_mutex.unlock()
		return heard

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		_mutex.lock()
		_heard.append(code + " " + rationale)
		_mutex.unlock()


var _ears := Ears.new()
var _passed := 0
var _failed := 0


func _initialize() -> void:
	OS.add_logger(_ears)
	await process_frame
	var filter := "".join(OS.get_cmdline_user_args())
	for path in _find("res://"):
		var script: GDScript = load(path)
		if script == null or not script.can_instantiate():
			_failed += 1
			continue
		for method in script.get_script_method_list():
			var test: String = method["name"]
			if test.begins_with("test_") and (filter.is_empty() or filter in path + ":" + test):
				await _run(script, test)
	OS.remove_logger(_ears)
	print("%d passed, %d failed" % [_passed, _failed])
	quit(0 if _failed == 0 and _passed > 0 else 1)


func _find(folder: String) -> Array[String]:
	var found: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.begins_with("test_") and file.ends_with(".gd"):
			found.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		if inner != "addons":
			found.append_array(_find(folder.path_join(inner)))
	return found


func _run(script: GDScript, test: String) -> void:
	var suite: Suite = script.new()
	root.add_child(suite)
	_ears.take()
	await suite.call(test)
	paused = false
	var problems := suite.problems
	var expected := suite.expected_errors
	if suite.checks == 0 and expected.is_empty():
		problems.append("it checked nothing")
	suite.free()
	await process_frame
	for message in _ears.take():
		# The last that fits, since a later message may quote an earlier one.
		var index := expected.rfind_custom(func(part: String) -> bool: return part in message)
		if index < 0:
			problems.append("unexpected: " + message)
		else:
			expected[index] = "\n(heard)"
	for part in expected:
		if part != "\n(heard)":
			problems.append("never printed: " + part)
	if not expected.is_empty():
		printerr(">>> accounted" if problems.is_empty() else ">>> unaccounted")
	if problems.is_empty():
		_passed += 1
	else:
		_failed += 1
		printerr("FAILED %s:%s\n  %s" % [script.resource_path, test, "\n  ".join(problems)])
