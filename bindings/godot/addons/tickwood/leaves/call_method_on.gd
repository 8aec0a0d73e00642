class_name TickwoodCallMethodOn
extends TickwoodAction
## [Scene] Calls a method of another node, as in `CallMethodOn(player, "hurt", ["10"])`.

const Member := preload("support/member.gd")

var target: Node
## "hurt" is the target's own, and "Health:hurt" that of the node at the path "Health" from it.
var method: String = ""
## Each is read as the type of its parameter, as the value of `SetProperty` is.
var arguments: PackedStringArray = []


func _start() -> void:
	if target == null:
		fail("`target` is none, so `%s` cannot be called" % method)
	else:
		Member.new(actor, method, target).call_with(arguments)
