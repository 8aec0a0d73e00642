class_name TickwoodCallMethodOn
extends TickwoodAction
## [Scene] Calls a method of another node, as in `CallMethodOn(player, "hurt", ["10"])`. Fails if
## there is no target, or if the method returns false.

const Member := preload("support/member.gd")
const INSTANT: bool = true

var target: Node
## "hurt" is the target's own, and "Health:hurt" that of the node at the path "Health" from it.
var method: String = ""
## Each is read as the type of its parameter, as the value of `SetProperty` is.
var arguments: PackedStringArray = []


func _tick(_delta: float) -> Status:
	if not is_instance_valid(target):
		return FAILURE
	return SUCCESS if Member.new(self, target, method).call_with(arguments) else FAILURE
