extends RefCounted
## Places and distances, for leaves that serve 2D and 3D alike. A 2D place has a z of zero.


static func place_of(node: Node) -> Vector3:
	if node is Node2D:
		return widen((node as Node2D).global_position)
	return (node as Node3D).global_position


static func widen(point: Vector2) -> Vector3:
	return Vector3(point.x, point.y, 0)


static func flatten(point: Vector3) -> Vector2:
	return Vector2(point.x, point.y)


static func distance(from: Node, to: Node) -> float:
	return place_of(from).distance_to(place_of(to))


## Whether this is a node in the scene, and not null, freed or removed.
static func is_present(node: Variant) -> bool:
	return is_instance_valid(node) and (node as Node).is_inside_tree()


## Whether the two have places in the same space. If not, the leaf fails and says so.
static func require_shared(one: Node, other: Node) -> bool:
	if (one is Node2D and other is Node2D) or (one is Node3D and other is Node3D):
		return true
	var nodes: Array[String] = [describe(one), describe(other)]
	Tickwood.fail("%s and %s must both be Node2Ds, or both Node3Ds" % nodes)
	return false


## The node at this path from the actor. Without one, the leaf fails and says so.
static func require_node(actor: Node, path: String) -> Node:
	var node := actor.get_node_or_null(path) if path else actor
	if node == null:
		Tickwood.fail('there is no node at "%s" from %s' % [path, describe(actor)])
	return node


static func describe(node: Node) -> String:
	return "`%s` (%s)" % [node.name, node.get_class()]
