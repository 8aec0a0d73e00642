@tool
extends EditorDebuggerPlugin
## Hears from a game that Godot's editor runs where its live link is.

signal link_opened(address: String)
signal game_ended


func _setup_session(session_id: int) -> void:
	get_session(session_id).stopped.connect(_on_stopped)


func _has_capture(capture: String) -> bool:
	return capture == "tickwood"


func _capture(message: String, data: Array, _session_id: int) -> bool:
	if message != "tickwood:link" or data.is_empty():
		return false
	link_opened.emit(str(data[0]))
	return true


func _on_stopped() -> void:
	game_ended.emit()
