class_name TickwoodIsValid
extends TickwoodCondition
## [Sense] There is a target, and it has not been freed.

const FREED_IS_NULL := true

var target: Object


func _check() -> bool:
	return target != null
