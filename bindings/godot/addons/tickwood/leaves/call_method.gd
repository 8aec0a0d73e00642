class_name TickwoodCallMethod
extends TickwoodAction
## [Scene] Calls a method, as in `CallMethod("Sound:play")`. Fails if that returns false. A method
## that awaits goes on by itself.

const Member := preload("support/member.gd")
const INSTANT: bool = true

## "hide" is the actor's own, and "Sound:play" that of the node at the path "Sound".
var method: String = ""
## Each is read as the type of its parameter, as the value of `SetProperty` is.
var arguments: PackedStringArray = []


func _tick(_delta: float) -> Status:
	return SUCCESS if Member.new(self, actor, method).call_with(arguments) else FAILURE
