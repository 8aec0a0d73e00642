class_name TickwoodPositionOf2D
extends TickwoodQuery
## [Find] The global position of a Node2D.

var node: Node2D


func _query() -> Vector2:
	if not is_instance_valid(node) or not node.is_inside_tree():
		fail("`node` is none or has left the scene, so it has no position")
		return Vector2.ZERO
	return node.global_position
