class_name TickwoodNodeAt
extends TickwoodQuery
## [Find] The node at a path from the actor, such as "../Door". The actor itself is ".".

const Space := preload("support/space.gd")

var path: String = "."


func _query() -> Node:
	return Space.require_node(actor, path)
