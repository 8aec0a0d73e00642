extends "leaf_suite.gd"

const TO_GOAL: String = 'MoveToGoal(NodeAt("../Goal"), speed = 600)'


## A floor in the shape of a U, 300 wide and high. Its gap is from x = 100 to 200, above y = 200.
func _lay_floor() -> void:
	var polygon := NavigationPolygon.new()
	polygon.vertices = [
		Vector2(0, 0),
		Vector2(100, 0),
		Vector2(100, 200),
		Vector2(0, 300),
		Vector2(200, 200),
		Vector2(300, 300),
		Vector2(200, 0),
		Vector2(300, 0),
	]
	polygon.add_polygon([0, 1, 2, 3])
	polygon.add_polygon([2, 4, 5, 3])
	polygon.add_polygon([6, 7, 5, 4])
	var region := NavigationRegion2D.new()
	NavigationServer2D.region_set_use_async_iterations(region.get_rid(), false)
	region.navigation_polygon = polygon
	add(region)
	NavigationServer2D.map_set_use_async_iterations(region.get_navigation_map(), false)


func _walker(actor: Node2D = null) -> Node2D:
	if actor == null:
		var body := CharacterBody2D.new()
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		actor = with_box_2d(body, Vector2.ZERO, Vector2(20, 20))
	actor.position = Vector2(50, 50)
	named(NavigationAgent2D.new(), "Navigation", actor)
	return named(actor, "Walker")


func _goal(place: Vector2) -> Node2D:
	var goal: Node2D = named(Marker2D.new(), "Goal")
	goal.position = place
	return goal


func test_it_walks_around_a_gap_at_its_speed_and_stops() -> void:
	_lay_floor()
	var goal := _goal(Vector2(250, 50))
	var body := _walker() as CharacterBody2D
	var agent := spawn_node(TO_GOAL, body)
	var lowest := 0.0
	var longest_step := 0.0
	var status: int = Tickwood.RUNNING
	for frame in 100:
		var before := body.position
		status = await play(agent, 1)
		lowest = maxf(lowest, body.position.y)
		longest_step = maxf(longest_step, before.distance_to(body.position))
		if status != Tickwood.RUNNING:
			break
	same(status, Tickwood.SUCCESS)
	check(lowest > 175, "it went around")
	check(absf(longest_step - 10) < 0.01, "600 pixels a second")
	check(body.position.distance_to(goal.position) <= 10, "it is there")
	same(body.velocity, Vector2.ZERO)


func test_a_plain_node_and_a_rigid_body_walk_too() -> void:
	_lay_floor()
	var rigid := RigidBody2D.new()
	rigid.gravity_scale = 0
	with_box_2d(rigid, Vector2.ZERO, Vector2(20, 20))
	for actor: Node2D in [Node2D.new(), rigid]:
		var agent := spawn_node("MoveToPoint2D(vec2(50, 150), speed = 400)", _walker(actor))
		same(await play(agent), Tickwood.SUCCESS)
		check(actor.position.distance_to(Vector2(50, 150)) <= 10, "it is there")
	same(rigid.linear_velocity, Vector2.ZERO)


func test_its_defaults_are_the_navigation_agents() -> void:
	_lay_floor()
	var actor := _walker()
	actor.get_node("Navigation").set("max_speed", 120)
	actor.get_node("Navigation").set("target_desired_distance", 61)
	same(await play(spawn_node("MoveToPoint2D(vec2(50, 150))", actor)), Tickwood.SUCCESS)
	check(actor.position.distance_to(Vector2(50, 90)) < 0.01, "20 steps of 2 pixels")


func test_it_comes_nearer_than_the_navigation_agent_would() -> void:
	_lay_floor()
	var actor := _walker()
	var agent := spawn_node("MoveToPoint2D(vec2(50, 99), 200, acceptance_radius = 0.5)", actor)
	same(await play(agent), Tickwood.SUCCESS)
	check(actor.position.distance_to(Vector2(50, 99)) <= 0.5, "it is there")


func test_a_longer_tick_is_a_longer_step() -> void:
	_lay_floor()
	var actor := _walker()
	await frames(3)
	spawn_node("MoveToPoint2D(vec2(50, 190), speed = 100)", actor).tick(0.5)
	check(actor.position.distance_to(Vector2(50, 100)) < 0.01, "50 pixels")


func test_it_follows_a_goal_that_moves() -> void:
	_lay_floor()
	var goal := _goal(Vector2(250, 50))
	var actor := _walker()
	var agent := spawn_node(TO_GOAL, actor)
	same(await play(agent, 12), Tickwood.RUNNING)
	goal.position = Vector2(20, 20)
	same(await play(agent), Tickwood.SUCCESS)
	check(actor.position.distance_to(goal.position) <= 10, "it turned back")


func test_it_has_arrived_when_it_bumps_into_its_goal() -> void:
	_lay_floor()
	named(with_box_2d(StaticBody2D.new(), Vector2(50, 150), Vector2(60, 60)), "Goal")
	var actor := _walker()
	same(await play(spawn_node(TO_GOAL, actor)), Tickwood.SUCCESS)
	check(absf(actor.position.y - 110) < 1, "it stands against the goal")


func test_it_turns_only_if_asked_to() -> void:
	_lay_floor()
	var actor := _walker()
	await play(spawn_node("MoveToPoint2D(vec2(50, 100), 600)", actor))
	same(actor.rotation, 0.0)
	await play(spawn_node("MoveToPoint2D(vec2(50, 190), 300, turn_speed = 720)", actor))
	check(absf(actor.rotation - PI / 2) < 0.01, "it faces down")


func test_avoidance_takes_it_around_another_agent() -> void:
	_lay_floor()
	var other := _walker(Node2D.new())
	other.position = Vector2(52, 120)
	var actor := _walker(Node2D.new())
	for node: Node2D in [other, actor]:
		node.get_node("Navigation").set("avoidance_enabled", true)
		node.get_node("Navigation").set("max_speed", 300)
	var agent := spawn_node("MoveToPoint2D(vec2(50, 190))", actor)
	var least := INF
	for frame in 300:
		if await play(agent, 1) != Tickwood.RUNNING:
			break
		least = minf(least, actor.position.distance_to(other.position))
	check(actor.position.distance_to(Vector2(50, 190)) <= 10, "it is there")
	check(least > 10, "it kept its distance, %f" % least)


func test_it_goes_as_near_as_it_can_and_fails() -> void:
	_lay_floor()
	_goal(Vector2(50, 400))
	var actor := _walker()
	same(await play(spawn_node(TO_GOAL, actor)), Tickwood.FAILURE)
	check(actor.position.y > 270, "it came to the edge")


func test_it_fails_and_stops_when_its_goal_leaves() -> void:
	_lay_floor()
	var goal := _goal(Vector2(250, 50))
	goal.add_to_group("goals")
	var body := _walker() as CharacterBody2D
	var agent := spawn_node('MoveToGoal(NearestInGroup("goals"))', body)
	same(await play(agent, 6), Tickwood.RUNNING)
	goal.free()
	same(await play(agent, 1), Tickwood.FAILURE)
	same(body.velocity, Vector2.ZERO)


func test_a_halt_stops_it_and_a_restore_goes_on() -> void:
	_lay_floor()
	var goal := _goal(Vector2(250, 50))
	var body := _walker() as CharacterBody2D
	var agent := spawn_node("sequence { wait(50ms); %s }" % TO_GOAL, body)
	await play(agent, 12)
	check(body.velocity.length() > 500, "it walks")
	var saved := agent.save()
	agent.halt()
	same(body.velocity, Vector2.ZERO)
	same(body.get_node("Navigation").get_signal_connection_list("velocity_computed"), [])

	body.position = Vector2(250, 150)
	same(agent.restore(saved), OK)
	await play(agent, 1)
	check(body.position.distance_to(Vector2(250, 140)) < 0.01, "it walks on from its new place")
	same(await play(agent), Tickwood.SUCCESS)
	check(body.position.distance_to(goal.position) <= 10, "it is there")


func test_it_says_what_the_scene_lacks() -> void:
	_goal(Vector2(250, 50))
	refuses(TO_GOAL, named(Node2D.new(), "Bare"), "`Bare` (Node2D) needs a NavigationAgent2D")
	refuses(TO_GOAL, named(Node3D.new(), "Deep"), "must both be Node2Ds, or both Node3Ds")
	refuses("MoveToPoint2D(vec2(1, 1))", Node.new(), "is no Node2D")
	await frames(3)
	expect_errors(["finds no navigation mesh"])
	same(await play(spawn_node(TO_GOAL, _walker()), 70), Tickwood.FAILURE)
