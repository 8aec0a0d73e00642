extends RefCounted
## One run of an action that moves. The action says where to go, and this finds a walker for it.

const Space := preload("space.gd")
const Walker := preload("walker.gd")
const Walker2D := preload("walker_2d.gd")
const Walker3D := preload("walker_3d.gd")

var _walker: Walker


func stop() -> void:
	if _walker != null:
		_walker.stop()


## Takes one step of an order.
func step(actor: Node, order: Walker.Order, delta: float) -> Tickwood.Status:
	if _walker == null:
		_walker = _make_walker(actor)
	if _walker == null:
		return Tickwood.FAILURE
	var status := _walker.step(order, delta)
	if status != Tickwood.RUNNING:
		_walker.stop()
	return status


func _make_walker(actor: Node) -> Walker:
	for child in actor.get_children():
		if child is NavigationAgent2D and actor is Node2D:
			return Walker2D.new(actor as Node2D, child as NavigationAgent2D)
		if child is NavigationAgent3D and actor is Node3D:
			return Walker3D.new(actor as Node3D, child as NavigationAgent3D)
	if actor is Node2D or actor is Node3D:
		var wanted := "NavigationAgent2D" if actor is Node2D else "NavigationAgent3D"
		Tickwood.fail("%s needs a %s as its child, to move" % [Space.describe(actor), wanted])
	else:
		Tickwood.fail("%s is no Node2D or Node3D, so it cannot move" % Space.describe(actor))
	return null
