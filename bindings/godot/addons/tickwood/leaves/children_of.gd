class_name TickwoodChildrenOf
extends TickwoodQuery
## [Find] The children of a node, such as the markers of a route.

var parent: Node


func _query() -> Array[Node]:
	if not is_instance_valid(parent):
		fail("`parent` is none; if it is a variable, choose its node in the agent's Inspector")
		return []
	return parent.get_children()
