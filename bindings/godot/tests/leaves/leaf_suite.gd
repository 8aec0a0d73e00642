extends "res://suite.gd"
## What the tests of the ready-made leaves share.

const STEP: float = 1.0 / 60.0


## Ticks in each physics frame until the root finishes, and gives its answer.
func play(agent: TickwoodAgent, most_frames: int = 300) -> int:
	var status: int = Tickwood.RUNNING
	for frame in most_frames:
		await get_tree().physics_frame
		status = agent.tick(STEP)
		if status != Tickwood.RUNNING:
			break
	return status


## An agent whose tree is this one node.
func spawn_node(node: String, actor: Node) -> TickwoodAgent:
	return spawn("tree Main { %s }" % node, actor)


## The first answer of this node, on an actor that may be in the scene already.
func answer(node: String, actor: Node) -> int:
	var agent := spawn("tree Main { %s }" % node, actor)
	var status: int = agent.tick(STEP)
	agent.free()
	return status


## The value of an expression.
func value_of(expression: String, type: String, actor: Node) -> Variant:
	var agent := spawn("var got: %s\ntree Main { set(got = %s) }" % [type, expression], actor)
	same(agent.tick(STEP), Tickwood.SUCCESS)
	var got: Variant = agent.get_variable("got")
	agent.free()
	return got


## Expects the node to fail, with this in its message.
func refuses(node: String, actor: Node, message: String) -> void:
	expect_errors([message])
	same(answer(node, actor), Tickwood.FAILURE)


func named(node: Node, node_name: String, parent: Node = null) -> Node:
	node.name = node_name
	if parent == null:
		add(node)
	else:
		parent.add_child(node)
	return node


func with_box_2d(body: CollisionObject2D, place: Vector2, size: Vector2) -> CollisionObject2D:
	var box := RectangleShape2D.new()
	box.size = size
	var collision := CollisionShape2D.new()
	collision.shape = box
	body.add_child(collision)
	body.position = place
	return body


## The body's origin is at the bottom of its box, as a character's is at its feet.
func with_box_3d(body: CollisionObject3D, place: Vector3, size: Vector3) -> CollisionObject3D:
	var box := BoxShape3D.new()
	box.size = size
	var collision := CollisionShape3D.new()
	collision.shape = box
	collision.position.y = size.y / 2
	body.add_child(collision)
	body.position = place
	return body
