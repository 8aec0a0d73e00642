class_name TickwoodSetNumber
extends TickwoodAction
## [Scene] Sets a property to a number that the behavior works out, as in
## `SetNumber("HealthBar:value", health)`.

const Member := preload("support/member.gd")

## "speed" is the actor's own, and "Bar:value" that of the node at the path "Bar".
var property: String = ""
## It is rounded for a property that is an int.
var value: float = 0.0


func _start() -> void:
	var member := Member.new(actor, property)
	if not member.require_number():
		return
	if member.read() is int:
		member.write(roundi(value))
	else:
		member.write(value)
