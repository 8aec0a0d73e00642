class_name TickwoodTargetVisible
extends TickwoodCondition
## [Sense] The target is within range and in view, and a ray to it meets no other body.

const Space := preload("support/space.gd")

const FREED_IS_NULL := true

## Whom to look for. The answer is false if that is none.
var target: Node
## The farthest that the actor sees. At 0 there is no limit.
@warning_ignore("shadowed_global_identifier") var range: float = 0.0
## The width of its view in degrees, around +X in 2D and around -Z in 3D.
var field_of_view: float = 360.0
## The physics layers that block sight, as a bit mask.
var collision_mask: int = 0xFFFFFFFF
## The path of the node that it looks from. If empty, it looks from its own collision shape.
var eyes: String = ""


func _check() -> bool:
	var viewer := Space.require_node(actor, eyes)
	if viewer == null or not Space.is_present(target):
		return false
	if not Space.require_shared(viewer, target):
		return false
	if range > 0.0 and Space.distance(viewer, target) > range:
		return false
	var from := Space.place_of(viewer) if eyes else _middle_of(viewer)
	var to := _middle_of(target)
	if _forward(viewer).angle_to(to - from) > deg_to_rad(field_of_view / 2):
		return false
	return from == to or _is_clear(viewer, from, to)


func _is_clear(viewer: Node, from: Vector3, to: Vector3) -> bool:
	var passed: Array[RID] = []
	var hit := _cast(viewer, from, to, passed)
	# The actor may have several bodies of its own, such as a shield.
	while not hit.is_empty() and _is_part_of(actor, hit["collider"]):
		passed.append(hit["rid"])
		hit = _cast(viewer, from, to, passed)
	if hit.is_empty() or _is_part_of(target, hit["collider"]):
		return true
	# The target may be a marker on a body, such as its head.
	return hit["collider"] == target.get_parent()


func _cast(viewer: Node, from: Vector3, to: Vector3, passed: Array[RID]) -> Dictionary:
	if viewer is Node3D:
		var ray := PhysicsRayQueryParameters3D.create(from, to, collision_mask, passed)
		return (viewer as Node3D).get_world_3d().direct_space_state.intersect_ray(ray)
	var flat := PhysicsRayQueryParameters2D.create(
		Space.flatten(from), Space.flatten(to), collision_mask, passed
	)
	return (viewer as Node2D).get_world_2d().direct_space_state.intersect_ray(flat)


static func _is_part_of(whole: Node, collider: Variant) -> bool:
	return collider is Node and (collider == whole or whole.is_ancestor_of(collider as Node))


static func _forward(viewer: Node) -> Vector3:
	if viewer is Node3D:
		return -(viewer as Node3D).global_basis.z
	return Space.widen((viewer as Node2D).global_transform.x)


# An origin is often at the feet, and a ray between two of those would graze the floor.
static func _middle_of(node: Node) -> Vector3:
	for child in node.get_children():
		if child is CollisionShape2D or child is CollisionShape3D:
			return Space.place_of(child)
	return Space.place_of(node)
