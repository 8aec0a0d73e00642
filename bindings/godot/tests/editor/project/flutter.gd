class_name Flutter
extends WingAction
## [Moves] Flies about.


func _tick(_delta: float) -> Status:
	return SUCCESS
