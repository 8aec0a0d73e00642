@abstract
extends TickwoodAction
## What the actions that move share. Each says where to go, and a walker goes there.

const Space := preload("space.gd")
const Walker := preload("walker.gd")
const Walker2D := preload("walker_2d.gd")
const Walker3D := preload("walker_3d.gd")

var _walker: Walker


func _halt(_reason: Halt) -> void:
	_stop()


func _stop() -> void:
	if _walker != null:
		_walker.stop()


## Takes one step of an order.
func _walk(order: Walker.Order, delta: float) -> Status:
	if _walker == null:
		_walker = _make_walker()
	if _walker == null:
		return FAILURE
	var status := _walker.step(order, delta)
	if _walker.problem:
		fail(_walker.problem)
	if status != RUNNING:
		_walker.stop()
	return status


func _make_walker() -> Walker:
	for child in actor.get_children():
		if child is NavigationAgent2D and actor is Node2D:
			return Walker2D.new(actor as Node2D, child as NavigationAgent2D)
		if child is NavigationAgent3D and actor is Node3D:
			return Walker3D.new(actor as Node3D, child as NavigationAgent3D)
	if actor is Node2D or actor is Node3D:
		var wanted := "NavigationAgent2D" if actor is Node2D else "NavigationAgent3D"
		fail("%s needs a %s as its child, to move" % [Space.describe(actor), wanted])
	else:
		fail("%s is no Node2D or Node3D, so it cannot move" % Space.describe(actor))
	return null
