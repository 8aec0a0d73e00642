class_name TickwoodSetProperty
extends TickwoodAction
## [Scene] Sets a property, as in `SetProperty("Sprite:modulate", "red")`.

const Member := preload("support/member.gd")

## "visible" is the actor's own, and "Sprite:visible" that of the node at the path "Sprite".
var property: String = ""
## It is read as the property's type: "true", "2.5", "Vector2(1, 0)", "red", an enum's member, or
## the path of a resource or a node.
var value: String = ""


func _start() -> void:
	var member := Member.new(actor, property)
	if member.require_property():
		var parsed := member.parse_value(value)
		if not parsed.is_empty():
			member.write(parsed[0])
