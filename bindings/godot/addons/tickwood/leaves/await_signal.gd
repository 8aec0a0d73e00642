class_name TickwoodAwaitSignal
extends TickwoodAction
## [Scene] Runs until a signal is emitted, as in `AwaitSignal("Area:body_entered")`. Fails if its
## node is freed first.

const Member := preload("support/member.gd")

## "landed" is the actor's own, and "Timer:timeout" that of the node at the path "Timer".
var signal_name: String = ""


func _start() -> void:
	var awaited := _find_signal()
	if not awaited.is_null():
		await awaited


func _find_signal() -> Signal:
	var member := Member.new(actor, signal_name)
	return Signal(member.node, member.name) if member.require_signal() else Signal()
