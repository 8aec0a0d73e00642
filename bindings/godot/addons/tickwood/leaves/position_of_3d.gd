class_name TickwoodPositionOf3D
extends TickwoodQuery
## [Find] The global position of a Node3D.

var node: Node3D


func _query() -> Vector3:
	if not is_instance_valid(node) or not node.is_inside_tree():
		fail("`node` is none or has left the scene, so it has no position")
		return Vector3.ZERO
	return node.global_position
