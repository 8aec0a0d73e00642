extends "walker.gd"
## Moves a [Node2D] that is seen from above.

var _has_moved: bool = false


func _to_native(vector: Vector3) -> Variant:
	return Space.flatten(vector)


func _from_native(vector: Variant) -> Vector3:
	return Space.widen(vector as Vector2)


func _along_ground(offset: Vector3) -> Vector3:
	return offset


func _is_within(place: Vector3, goal: Vector3, radius: float) -> bool:
	return place.distance_to(goal) <= radius


func _touches(node: Node) -> bool:
	var body := _actor as CharacterBody2D
	if body == null or node == null or not _has_moved:
		return false
	for index in body.get_slide_collision_count():
		if body.get_slide_collision(index).get_collider() == node:
			return true
	return false


func _turn(toward: Vector3, most: float) -> void:
	if most > 0.0:
		var node := _actor as Node2D
		var heading := Space.flatten(toward).angle()
		node.global_rotation = rotate_toward(node.global_rotation, heading, most)


func _move(velocity: Vector3, delta: float) -> void:
	_has_moved = true
	if _actor is CharacterBody2D:
		var body := _actor as CharacterBody2D
		var frames := _frames_in(delta)
		body.velocity = Space.flatten(velocity) * frames
		body.move_and_slide()
		body.velocity /= frames
	elif _actor is RigidBody2D:
		(_actor as RigidBody2D).linear_velocity = Space.flatten(velocity)
	else:
		(_actor as Node2D).global_position += Space.flatten(velocity) * delta


func _brake() -> void:
	if _actor is CharacterBody2D:
		(_actor as CharacterBody2D).velocity = Vector2.ZERO
	elif _actor is RigidBody2D:
		(_actor as RigidBody2D).linear_velocity = Vector2.ZERO
