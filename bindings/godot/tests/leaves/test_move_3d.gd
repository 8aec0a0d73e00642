extends "leaf_suite.gd"


## A floor of 20 by 20 meters, with its navigation mesh this far above it.
func _lay_floor(mesh_height: float = 0.5) -> void:
	add(with_box_3d(StaticBody3D.new(), Vector3(0, -1, 0), Vector3(20, 1, 20)))
	var mesh := NavigationMesh.new()
	mesh.vertices = [
		Vector3(-10, 0, -10), Vector3(10, 0, -10), Vector3(10, 0, 10), Vector3(-10, 0, 10)
	]
	mesh.add_polygon([0, 1, 2, 3])
	var region := NavigationRegion3D.new()
	NavigationServer3D.region_set_use_async_iterations(region.get_rid(), false)
	region.navigation_mesh = mesh
	region.position.y = mesh_height
	add(region)
	NavigationServer3D.map_set_use_async_iterations(region.get_navigation_map(), false)


func _walker(actor: Node3D) -> Node3D:
	if actor is CollisionObject3D:
		with_box_3d(actor as CollisionObject3D, Vector3(0, 0.3, 0), Vector3(0.6, 1.8, 0.6))
	actor.add_child(NavigationAgent3D.new())
	return named(actor, "Walker")


func test_a_character_walks_on_the_floor_and_faces_its_way() -> void:
	_lay_floor()
	var goal: Node3D = named(Marker3D.new(), "Goal")
	goal.position = Vector3(6, 0, 0)
	var body := _walker(CharacterBody3D.new()) as CharacterBody3D
	var agent := spawn_node('MoveToGoal(NodeAt("../Goal"), 8, 0.2, turn_speed = 720)', body)
	same(await play(agent), Tickwood.SUCCESS)
	check(body.position.distance_to(goal.position) <= 0.21, "it is there")
	check(body.is_on_floor(), "it has landed")
	check((-body.basis.z).is_equal_approx(Vector3.RIGHT), "it faces its way")
	same(body.velocity, Vector3.ZERO)


func test_a_plain_node_follows_the_height_of_its_path() -> void:
	_lay_floor()
	var actor := _walker(Node3D.new())
	same(await play(spawn_node("MoveToPoint3D(vec3(0, 0, 5), 20, 0.1)", actor)), Tickwood.SUCCESS)
	check(actor.position.distance_to(Vector3(0, 0.5, 5)) < 0.2, "it is on the mesh")


func test_a_rigid_body_walks_and_is_stopped_by_a_halt() -> void:
	_lay_floor()
	var body := _walker(RigidBody3D.new()) as RigidBody3D
	body.lock_rotation = true
	var agent := spawn_node("MoveToPoint3D(vec3(9, 0, 0), speed = 6)", body)
	same(await play(agent, 20), Tickwood.RUNNING)
	check(body.position.x > 1, "it walks")
	agent.halt()
	same(body.linear_velocity.x, 0.0)


func test_it_has_arrived_when_it_bumps_into_its_goal() -> void:
	_lay_floor()
	named(with_box_3d(StaticBody3D.new(), Vector3(5, 0, 0), Vector3(4, 2, 4)), "Goal")
	var actor := _walker(CharacterBody3D.new())
	same(await play(spawn_node('MoveToGoal(NodeAt("../Goal"))', actor)), Tickwood.SUCCESS)
	check(absf(actor.position.x - 2.7) < 0.05, "it stands against the goal")


func test_it_does_not_arrive_under_a_goal_on_another_floor() -> void:
	_lay_floor()
	var agent := spawn_node("MoveToPoint3D(vec3(3, 6, 0))", _walker(CharacterBody3D.new()))
	same(await play(agent), Tickwood.FAILURE)


func test_it_says_so_when_its_path_is_out_of_its_reach() -> void:
	_lay_floor(1.5)
	expect_errors(["`path_height_offset`"])
	var agent := spawn_node("MoveToPoint3D(vec3(6, 0, 0))", _walker(CharacterBody3D.new()))
	same(await play(agent), Tickwood.FAILURE)


func test_it_asks_for_a_navigation_agent() -> void:
	refuses("MoveToPoint3D(vec3(1, 0, 1))", Node3D.new(), "needs a NavigationAgent3D")
	refuses("MoveToPoint3D(vec3(1, 0, 1))", Node2D.new(), "is no Node3D")
