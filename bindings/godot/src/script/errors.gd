extends Logger
## Tells the library of each script error, which Godot reports to nobody but loggers.

var hear: Callable


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type == ERROR_TYPE_SCRIPT:
		hear.call("%s (%s:%d)" % [rationale if rationale else code, file, line])
