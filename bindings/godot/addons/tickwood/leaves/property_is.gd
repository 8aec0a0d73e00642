class_name TickwoodPropertyIs
extends TickwoodCondition
## [Scene] A property has this value, as in `PropertyIs("../Lamp:visible", "true")`.

const Member := preload("support/member.gd")

## "visible" is the actor's own, and "Sprite:visible" that of the node at the path "Sprite".
var property: String = ""
## It is read as in `SetProperty`.
var value: String = "true"


func _check() -> bool:
	var member := Member.new(actor, property)
	if not member.require_property():
		return false
	var parsed := member.parse_value(value)
	var current: Variant = member.read()
	if current is float and not parsed.is_empty():
		# Most of Godot's own properties keep only 32 bits.
		return is_equal_approx(current as float, parsed[0] as float)
	return parsed == [current]
