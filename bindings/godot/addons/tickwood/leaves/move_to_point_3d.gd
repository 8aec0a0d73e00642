class_name TickwoodMoveToPoint3D
extends "support/move.gd"
## [Move] Walks to a global position with the actor's NavigationAgent3D. Fails if there is no way.

## The global position to walk to.
var point: Vector3 = Vector3.ZERO
## Pixels or meters in a second. At 0 it is the navigation agent's `max_speed`.
var speed: float = 0.0
## How near is near enough. At 0 it is the navigation agent's `target_desired_distance`.
var acceptance_radius: float = 0.0
## How fast the actor turns to face its way, in degrees a second. At 0 it does not turn.
var turn_speed: float = 0.0


func _tick(delta: float) -> Status:
	if actor is not Node3D:
		fail("%s is no Node3D, so it cannot move in 3D" % Space.describe(actor))
		return FAILURE
	return _walk(Walker.Order.new(point, speed, acceptance_radius, turn_speed), delta)
