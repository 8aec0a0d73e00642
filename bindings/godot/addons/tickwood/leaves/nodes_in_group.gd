class_name TickwoodNodesInGroup
extends TickwoodQuery
## [Find] The nodes of a group, in the order of the scene tree.

var group: String = ""


func _query() -> Array[Node]:
	return actor.get_tree().get_nodes_in_group(group)
