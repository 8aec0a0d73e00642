@abstract class_name TickwoodCondition
extends TickwoodLeaf
## A condition that any behavior can use. Each agent has one object of it.

## Returns whether the condition holds. It should change nothing, and cannot [code]await[/code].
@abstract func _check() -> bool
