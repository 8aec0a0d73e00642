@abstract class_name TickwoodAction
extends TickwoodLeaf
## An action that any behavior can use. Each run of it is a new object.
##
## [codeblock]
## class_name Rise
## extends TickwoodAction
## ## Floats up to a height.
##
## var height := 0.0
##
## func _tick(delta: float) -> Status:
##     actor.position.y = move_toward(actor.position.y, height, 50.0 * delta)
##     return SUCCESS if actor.position.y == height else RUNNING
## [/codeblock]
## A variable named [code]out_spot[/code] is the parameter [code]out spot[/code]: what you assign to
## it goes to a variable of the behavior.


## Called when the action starts. It may [code]await[/code].
func _start() -> void:
	pass


## Called once [method _start] has returned, and then in each tick while it returns
## [constant Tickwood.RUNNING]. It may [code]await[/code].
func _tick(_delta: float) -> Status:
	return SUCCESS


## Called when the action is interrupted, or fails by a fault. An [code]await[/code] that it was at
## never resumes.
func _halt(_reason: Halt) -> void:
	pass


## Returns plain data to keep in [method TickwoodAgent.save]. With [code]null[/code], a restored
## action starts again.
func _save() -> Variant:
	return null


## Called in place of [method _start] after [method TickwoodAgent.restore], with what
## [method _save] returned.
func _restore(_saved: Variant) -> void:
	pass
