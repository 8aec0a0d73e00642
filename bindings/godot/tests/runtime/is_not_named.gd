class_name IsNotNamed
extends "name_check.gd"


func _check() -> bool:
	return not super()
