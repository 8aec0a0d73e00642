@abstract
extends RefCounted
## Moves an actor along the path of its navigation agent. A subclass speaks to the 2D or 3D nodes.

const Space := preload("space.gd")

## A navigation map is empty for the first frames of a scene. This is how long a walker waits.
const MAP_PATIENCE: float = 1.0

var _actor: Node
## The 2D and 3D agents have no common class, but their members have the same names.
var _navigation: Node
var _asked_for := Vector3.INF
var _waited: float = 0.0
var _safe_velocity := Vector3.ZERO


func _init(actor: Node, navigation: Node) -> void:
	_actor = actor
	_navigation = navigation
	navigation.connect(&"velocity_computed", _on_velocity_computed)


func step(order: Order, delta: float) -> Tickwood.Status:
	if not Space.is_present(_navigation):
		Tickwood.fail("the navigation agent of %s is gone" % Space.describe(_actor))
		return Tickwood.FAILURE
	var radius := _or_own(order.acceptance_radius, &"target_desired_distance")
	if _is_within(Space.place_of(_actor), order.goal, radius) or _touches(order.node):
		return Tickwood.SUCCESS

	# A search for each small move of the goal would cost much, and change little.
	var leeway := 0.0 if _is_finished() else radius / 2
	if _asked_for.distance_to(order.goal) > leeway:
		_asked_for = order.goal
		_navigation.set(&"target_position", _to_native(order.goal))
	var next := _ask(&"get_next_path_position")
	if not _has_path():
		return _wait_for_map(delta)
	if _is_finished():
		# The agent ends by its own distances, which may be wider than the order's.
		next = _ask(&"get_final_position")
		if _asked_for == order.goal and not _is_within(next, order.goal, radius):
			return Tickwood.FAILURE
	return _advance(next, order, delta)


func stop() -> void:
	if is_instance_valid(_navigation):
		_navigation.set(&"velocity", _to_native(Vector3.ZERO))
	if is_instance_valid(_actor):
		_brake()


func _advance(next: Vector3, order: Order, delta: float) -> Tickwood.Status:
	var offset := _along_ground(next - Space.place_of(_actor))
	if offset.is_zero_approx() and not _is_finished():
		var cause := "stands at a point of its path, and is still too far from it to go on"
		var remedy := "raise its agent's `path_desired_distance`, or set `path_height_offset`"
		Tickwood.fail("%s %s: %s" % [Space.describe(_actor), cause, remedy])
		return Tickwood.FAILURE
	if delta > 0.0:
		var velocity := (offset / delta).limit_length(_or_own(order.speed, &"max_speed"))
		# Avoidance answers a frame later, and not at all after the path's end.
		if _navigation.get(&"avoidance_enabled") and not _is_finished():
			_navigation.set(&"velocity", _to_native(velocity))
			velocity = _safe_velocity
		_turn(offset, deg_to_rad(order.turn_speed) * delta)
		_move(velocity, delta)
	return Tickwood.RUNNING


func _wait_for_map(delta: float) -> Tickwood.Status:
	_waited += delta
	if _waited < MAP_PATIENCE:
		return Tickwood.RUNNING
	var remedy := "add a navigation region on its agent's `navigation_layers`, and bake it"
	Tickwood.fail("%s finds no navigation mesh: %s" % [Space.describe(_actor), remedy])
	return Tickwood.FAILURE


## `move_and_slide` covers one frame. This is how many of those a tick stands for.
func _frames_in(delta: float) -> float:
	var frame := _actor.get_process_delta_time()
	if Engine.is_in_physics_frame():
		frame = _actor.get_physics_process_delta_time()
	return delta / frame if frame > 0.0 else 1.0


func _or_own(value: float, property: StringName) -> float:
	return value if value > 0.0 else _navigation.get(property)


func _is_finished() -> bool:
	return _asked_for.is_finite() and _navigation.call(&"is_navigation_finished")


func _has_path() -> bool:
	return len(_navigation.call(&"get_current_navigation_path")) > 0


func _ask(method: StringName) -> Vector3:
	return _from_native(_navigation.call(method))


func _on_velocity_computed(velocity: Variant) -> void:
	_safe_velocity = _from_native(velocity)


@abstract func _to_native(vector: Vector3) -> Variant

@abstract func _from_native(vector: Variant) -> Vector3

## The part of an offset that the actor covers by its own effort.
@abstract func _along_ground(offset: Vector3) -> Vector3

@abstract func _is_within(place: Vector3, goal: Vector3, radius: float) -> bool

## Whether the actor has just walked into this node, and so can come no nearer.
@abstract func _touches(node: Node) -> bool

@abstract func _turn(toward: Vector3, most: float) -> void

@abstract func _move(velocity: Vector3, delta: float) -> void

@abstract func _brake() -> void


## Where to go and how. The fields are the parameters of [TickwoodMoveToGoal].
class Order:
	var goal: Vector3
	## What is at the goal, if anything.
	var node: Node
	var speed: float
	var acceptance_radius: float
	var turn_speed: float

	func _init(place: Vector3, pace: float, radius: float, turning: float) -> void:
		goal = place
		speed = pace
		acceptance_radius = radius
		turn_speed = turning
