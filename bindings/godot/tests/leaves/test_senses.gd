extends "leaf_suite.gd"


func _sees(actor: Node, options: String = "") -> bool:
	return answer('TargetVisible(NodeAt("../Target"), %s)' % options, actor) == Tickwood.SUCCESS


func _body_2d(body_name: String, place: Vector2) -> Node2D:
	return named(with_box_2d(StaticBody2D.new(), place, Vector2(20, 20)), body_name)


func _body_3d(body_name: String, place: Vector3, height: float = 2.0) -> Node3D:
	return named(with_box_3d(StaticBody3D.new(), place, Vector3(1, height, 1)), body_name)


func _marker(marker_name: String, place: Vector2, parent: Node = null) -> Node2D:
	var marker: Node2D = named(Marker2D.new(), marker_name, parent)
	marker.position = place
	return marker


func test_a_wall_blocks_sight_in_2d_unless_its_layer_is_left_out() -> void:
	var actor := _body_2d("Actor", Vector2.ZERO)
	_body_2d("Target", Vector2(200, 0))
	await frames(2)
	check(_sees(actor), "in the open")
	_body_2d("Wall", Vector2(100, 0)).set("collision_layer", 2)
	await frames(2)
	check(not _sees(actor), "behind a wall")
	check(_sees(actor, "collision_mask = 1"), "behind glass")


func test_sight_has_a_range_and_a_field() -> void:
	var actor := _marker("Actor", Vector2.ZERO)
	_marker("Target", Vector2(100, 100))
	check(_sees(actor, "range = 142"), "in range")
	check(not _sees(actor, "range = 141"), "out of range")
	check(_sees(actor, "field_of_view = 92"), "in the field")
	check(not _sees(actor, "field_of_view = 88"), "outside the field")
	actor.rotation_degrees = 225
	check(not _sees(actor, "field_of_view = 350"), "behind its back")
	check(_sees(actor), "all around")


func test_eyes_turn_with_a_flipped_sprite() -> void:
	var actor := _marker("Actor", Vector2.ZERO)
	var sprite := _marker("Sprite", Vector2.ZERO, actor)
	_marker("Eyes", Vector2(5, 0), sprite)
	_marker("Target", Vector2(-100, 0))
	check(not _sees(actor, 'field_of_view = 90, eyes = "Sprite/Eyes"'), "facing away")
	sprite.scale.x = -1
	check(_sees(actor, 'field_of_view = 90, eyes = "Sprite/Eyes"'), "facing it")


func test_the_actors_and_the_targets_own_bodies_do_not_block_sight() -> void:
	var actor := _body_2d("Actor", Vector2.ZERO)
	var target := _body_2d("Target", Vector2(200, 0))
	actor.add_child(with_box_2d(StaticBody2D.new(), Vector2(40, 0), Vector2(5, 40)))
	target.add_child(with_box_2d(StaticBody2D.new(), Vector2(-40, 0), Vector2(5, 40)))
	await frames(2)
	check(_sees(actor), "past both shields")


func test_in_3d_it_looks_along_minus_z_and_over_a_low_wall() -> void:
	var actor := _body_3d("Actor", Vector3.ZERO)
	_body_3d("Target", Vector3(0, 0, -10))
	_body_3d("Curb", Vector3(0, 0, -4), 0.5)
	await frames(2)
	check(_sees(actor, "field_of_view = 20"), "over the curb")
	actor.rotation_degrees.y = 90
	check(not _sees(actor, "field_of_view = 120"), "to its side")
	_body_3d("Wall", Vector3(0, 0, -6))
	await frames(2)
	check(not _sees(actor), "behind a wall")


func test_nobody_is_neither_visible_nor_in_range() -> void:
	var actor := _marker("Actor", Vector2.ZERO)
	same(answer('TargetVisible(NearestInGroup("nobody"))', actor), Tickwood.FAILURE)
	same(answer("TargetInRange(none, 1000)", actor), Tickwood.FAILURE)


func test_distances_and_positions_are_global() -> void:
	var actor := _marker("Actor", Vector2(10, 0))
	_marker("Hand", Vector2(3, 4), actor)
	same(value_of('DistanceTo(NodeAt("Hand"))', "float", actor), 5.0)
	same(value_of('PositionOf2D(NodeAt("Hand"))', "vec2", actor), Vector2(13, 4))
	same(answer('TargetInRange(NodeAt("Hand"), 5)', actor), Tickwood.SUCCESS)
	same(answer('TargetInRange(NodeAt("Hand"), 4.9)', actor), Tickwood.FAILURE)
	var deep := _body_3d("Deep", Vector3(1, 2, 3))
	same(value_of('PositionOf3D(NodeAt("."))', "vec3", deep), Vector3(1, 2, 3))


func test_the_nearest_of_a_group_is_neither_the_actor_nor_about_to_go() -> void:
	var actor := _marker("Actor", Vector2.ZERO)
	var far := _marker("Far", Vector2(90, 0))
	var near := _marker("Near", Vector2(0, 20))
	for node: Node in [actor, far, near]:
		node.add_to_group("herd")
	same(value_of('NearestInGroup("herd")', "entity", actor), near)
	same(value_of('NodesInGroup("herd")', "[entity]", actor), [actor, far, near])
	near.queue_free()
	same(value_of('NearestInGroup("herd")', "entity", actor), far)


func test_children_come_in_order() -> void:
	var route := _marker("Route", Vector2.ZERO)
	var stops := [_marker("B", Vector2.ZERO, route), _marker("A", Vector2.ZERO, route)]
	same(value_of('ChildrenOf(NodeAt("../Route"))', "[entity]", Node.new()), stops)


func test_they_say_what_is_wrong() -> void:
	var actor := _marker("Actor", Vector2.ZERO)
	refuses('check(NodeAt("Gun") == none)', actor, 'no node at "Gun" from `Actor`')
	refuses('TargetVisible(NodeAt("."), eyes = "Head")', actor, 'no node at "Head"')
	refuses("check(len(ChildrenOf(none)) == 0)", actor, "`parent` is none")
	refuses("check(DistanceTo(none) < 1)", actor, "`target` is none")
	refuses("check(PositionOf2D(none).x < 1)", actor, "`node` is none")
	named(Timer.new(), "Clock").add_to_group("clocks")
	refuses('check(NearestInGroup("clocks") == none)', actor, "`Clock` (Timer) must both be")


func test_a_freed_target_is_no_target_and_no_fault() -> void:
	var actor := _marker("Actor", Vector2.ZERO)
	for condition: String in ["IsValid(foe)", "TargetInRange(foe, 50)", "TargetVisible(foe)"]:
		var agent := spawn("var foe: entity; tree T { %s }" % condition, actor)
		var foe := _marker("Foe", Vector2(10, 0))
		same(agent.tick(STEP), Tickwood.FAILURE)
		agent.set_variable("foe", foe)
		same(agent.tick(STEP), Tickwood.SUCCESS)
		foe.free()
		same(agent.tick(STEP), Tickwood.FAILURE)
		agent.free()
