class_name TickwoodEmitSignal
extends TickwoodAction
## [Scene] Emits a signal, as in `EmitSignal("/root/Events:alarm_raised")`.

const Member := preload("support/member.gd")

## "died" is the actor's own, and "Gun:fired" that of the node at the path "Gun".
var signal_name: String = ""
## Each is read as the type of its parameter, as the value of `SetProperty` is.
var arguments: PackedStringArray = []


func _start() -> void:
	Member.new(actor, signal_name).emit_with(arguments)
