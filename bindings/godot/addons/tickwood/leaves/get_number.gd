class_name TickwoodGetNumber
extends TickwoodQuery
## [Scene] The number in a property, as in `GetNumber("Timer:time_left")`.

const Member := preload("support/member.gd")

## "health" is the actor's own, and "Bar:value" that of the node at the path "Bar".
var property: String = ""


func _query() -> float:
	var member := Member.new(actor, property)
	return member.read() if member.require_number() else 0.0
