extends "walker.gd"
## Moves a [Node3D]. A body with weight walks, and leaves its height to gravity and the floor.
## Anything else follows its path up and down too.

var _has_moved: bool = false


func _to_native(vector: Vector3) -> Variant:
	return vector


func _from_native(vector: Variant) -> Vector3:
	return vector


func _along_ground(offset: Vector3) -> Vector3:
	return offset.slide(Vector3.UP) if _has_weight() else offset


# An actor's origin, a navigation mesh and a marker on the floor all lie at different heights.
func _is_within(place: Vector3, goal: Vector3, radius: float) -> bool:
	var offset := goal - place
	var height := (_navigation as NavigationAgent3D).height
	return offset.slide(Vector3.UP).length() <= radius and absf(offset.y) <= height + radius


func _touches(node: Node) -> bool:
	var body := _actor as CharacterBody3D
	if body == null or node == null or not _has_moved:
		return false
	for index in body.get_slide_collision_count():
		var collision := body.get_slide_collision(index)
		for contact in collision.get_collision_count():
			if collision.get_collider(contact) == node:
				return true
	return false


func _turn(toward: Vector3, most: float) -> void:
	if most > 0.0 and not toward.slide(Vector3.UP).is_zero_approx():
		var node := _actor as Node3D
		var heading := atan2(-toward.x, -toward.z)
		node.global_rotation.y = rotate_toward(node.global_rotation.y, heading, most)


func _move(velocity: Vector3, delta: float) -> void:
	_has_moved = true
	if _actor is CharacterBody3D:
		var body := _actor as CharacterBody3D
		if _has_weight():
			velocity.y = body.velocity.y + body.get_gravity().y * delta
		var frames := _frames_in(delta)
		body.velocity = velocity * frames
		body.move_and_slide()
		body.velocity /= frames
	elif _actor is RigidBody3D:
		_set_velocity(&"linear_velocity", velocity)
	else:
		(_actor as Node3D).global_position += velocity * delta


func _brake() -> void:
	if _actor is CharacterBody3D:
		_set_velocity(&"velocity", Vector3.ZERO)
	elif _actor is RigidBody3D:
		_set_velocity(&"linear_velocity", Vector3.ZERO)


func _set_velocity(property: StringName, velocity: Vector3) -> void:
	if _has_weight():
		var before: Vector3 = _actor.get(property)
		velocity.y = before.y
	_actor.set(property, velocity)


func _has_weight() -> bool:
	if _actor is CharacterBody3D:
		return (_actor as CharacterBody3D).motion_mode == CharacterBody3D.MOTION_MODE_GROUNDED
	return _actor is RigidBody3D and (_actor as RigidBody3D).gravity_scale != 0.0
