class_name IsNamed
extends TickwoodCondition

var wanted := ""


func _check() -> bool:
	return actor.name == wanted
