class_name TickwoodNearestInGroup
extends TickwoodQuery
## [Find] The node of a group that is nearest to the actor, other than the actor. It is none if
## there is no such node.

const Space := preload("support/space.gd")

var group: String = ""


func _query() -> Node:
	var nearest: Node = null
	var least := INF
	for node in actor.get_tree().get_nodes_in_group(group):
		if node == actor or node.is_queued_for_deletion():
			continue
		if not Space.require_shared(actor, node):
			return null
		var distance := Space.distance(actor, node)
		if distance < least:
			nearest = node
			least = distance
	return nearest
