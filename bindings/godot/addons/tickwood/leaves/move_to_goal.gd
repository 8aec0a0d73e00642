class_name TickwoodMoveToGoal
extends TickwoodAction
## [Move] Walks to a node with the actor's navigation agent, and follows it if it moves. Fails if
## there is no goal, or no way to it.

const Space := preload("support/space.gd")
const Trip := preload("support/trip.gd")
const Walker := preload("support/walker.gd")

const FREED_IS_NULL := true

## The node to walk to.
var goal: Node
## Pixels or meters in a second. At 0 it is the navigation agent's `max_speed`.
var speed: float = 0.0
## How near is near enough. At 0 it is the navigation agent's `target_desired_distance`.
var acceptance_radius: float = 0.0
## How fast the actor turns to face its way, in degrees a second. At 0 it does not turn.
var turn_speed: float = 0.0

var _trip := Trip.new()


func _tick(delta: float) -> Status:
	if not Space.is_present(goal) or not Space.require_shared(actor, goal):
		_trip.stop()
		return FAILURE
	var order := Walker.Order.new(Space.place_of(goal), speed, acceptance_radius, turn_speed)
	order.node = goal
	return _trip.step(actor, order, delta)


func _halt(_reason: Halt) -> void:
	_trip.stop()
