class_name TickwoodCallMethod
extends TickwoodAction
## [Scene] Calls a method, as in `CallMethod("Sound:play")`. One that awaits goes on by itself.

const Member := preload("support/member.gd")

## "hide" is the actor's own, and "Sound:play" that of the node at the path "Sound".
var method: String = ""
## Each is read as the type of its parameter, as the value of `SetProperty` is.
var arguments: PackedStringArray = []


func _start() -> void:
	Member.new(actor, method).call_with(arguments)
