class_name TickwoodDistanceTo
extends TickwoodQuery
## [Sense] The straight distance from the actor to a node.

const Space := preload("support/space.gd")

var target: Node


func _query() -> float:
	if not Space.is_present(target):
		fail("`target` is none or has left the scene; `TargetInRange` allows for that")
		return 0.0
	return Space.distance(actor, target) if Space.require_shared(actor, target) else 0.0
