class_name TimesAsked
extends TickwoodQuery

var _times := 0


func _query() -> int:
	_times += 1
	return _times
