class_name TickwoodMoveToPoint3D
extends TickwoodAction
## [Move] Walks to a global position with the actor's NavigationAgent3D. Fails if there is no way.

const Space := preload("support/space.gd")
const Trip := preload("support/trip.gd")
const Walker := preload("support/walker.gd")

## The global position to walk to.
var point: Vector3 = Vector3.ZERO
## Pixels or meters in a second. At 0 it is the navigation agent's `max_speed`.
var speed: float = 0.0
## How near is near enough. At 0 it is the navigation agent's `target_desired_distance`.
var acceptance_radius: float = 0.0
## How fast the actor turns to face its way, in degrees a second. At 0 it does not turn.
var turn_speed: float = 0.0

var _trip := Trip.new()


func _tick(delta: float) -> Status:
	if actor is not Node3D:
		fail("%s is no Node3D, so it cannot move in 3D" % Space.describe(actor))
		return FAILURE
	var order := Walker.Order.new(point, speed, acceptance_radius, turn_speed)
	return _trip.step(actor, order, delta)


func _halt(_reason: Halt) -> void:
	_trip.stop()
