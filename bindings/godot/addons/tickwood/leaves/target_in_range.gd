class_name TickwoodTargetInRange
extends TickwoodCondition
## [Sense] There is a target, seen or not, no farther than `range`.

const Space := preload("support/space.gd")

const FREED_IS_NULL := true

var target: Node
## In pixels or meters, from the actor's origin to the target's.
@warning_ignore("shadowed_global_identifier") var range: float = 0.0


func _check() -> bool:
	if not Space.is_present(target) or not Space.require_shared(actor, target):
		return false
	return Space.distance(actor, target) <= range
