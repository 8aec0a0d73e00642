@abstract class_name TickwoodQuery
extends TickwoodLeaf
## A value that any behavior's expressions can use. Each agent has one object of it.

## Returns the value. Give your override a return type, which is then the query's. It should change
## nothing, and cannot [code]await[/code].
@abstract func _query() -> Variant
