class_name VisitAll
extends TickwoodAction

const FREED_IS_NULL := true

var stops: Array[Node]


func _tick(_delta: float) -> Status:
	stops.pop_back()
	return SUCCESS if stops.is_empty() else RUNNING
