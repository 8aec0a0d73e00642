class_name TickwoodMoveToPoint2D
extends "support/move.gd"
## [Move] Walks to a global position with the actor's NavigationAgent2D. Fails if there is no way.

## The global position to walk to.
var point: Vector2 = Vector2.ZERO
## Pixels or meters in a second. At 0 it is the navigation agent's `max_speed`.
var speed: float = 0.0
## How near is near enough. At 0 it is the navigation agent's `target_desired_distance`.
var acceptance_radius: float = 0.0
## How fast the actor turns to face its way, in degrees a second. At 0 it does not turn.
var turn_speed: float = 0.0


func _tick(delta: float) -> Status:
	if actor is not Node2D:
		fail("%s is no Node2D, so it cannot move in 2D" % Space.describe(actor))
		return FAILURE
	return _walk(Walker.Order.new(Space.widen(point), speed, acceptance_radius, turn_speed), delta)
