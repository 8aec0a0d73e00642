extends "player.gd"

var _meadow: Meadow
var _editor: TickwoodEditor


func run() -> void:
	_meadow = main.scene.get("meadow")
	_editor = main.scene.get("editor")
	await within(10, "ants flee from a spider", func() -> bool: return _count(Ant.Job.FLEEING) > 0)
	await within(20, "ants bring food home", func() -> bool: return _meadow.crumbs_stored >= 10)
	check(_count(Ant.Job.FIGHTING) == 0, "no ant fights while that comes last")

	var eldest := _meadow.ants[0]
	await _drag(_editor.get_node_rect("Fight").get_center(), _just_above("Flee"))
	var text := _editor.behavior.text
	check(text.find("  Fight") < text.find("  Flee"), "a drag puts Fight above Flee")
	await within(5, "ants fight", func() -> bool: return _count(Ant.Job.FIGHTING) >= 5)
	check(_count(Ant.Job.FLEEING) == 0, "no ant flees any more")
	check(_meadow.ants[0] == eldest, "they are the same ants")
	await within(20, "they drive a spider off", func() -> bool: return _meadow.spiders_beaten > 0)

	check(_editor.undo(), "the drag can be undone")
	await within(20, "ants flee again", func() -> bool: return _count(Ant.Job.FLEEING) > 0)


func _count(job: Ant.Job) -> int:
	return _meadow.ants.filter(func(ant: Ant) -> bool: return ant.job == job).size()


func _just_above(label: String) -> Vector2:
	var box := _editor.get_node_rect(label)
	return Vector2(box.get_center().x, box.position.y - 2)


func _drag(from: Vector2, to: Vector2) -> void:
	await _point(from, InputEventMouseMotion.new())
	await _press(from, true)
	for step in 8:
		await _point(from.lerp(to, (step + 1) / 8.0), InputEventMouseMotion.new())
	await _press(to, false)


func _press(place: Vector2, is_down: bool) -> void:
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = is_down
	await _point(place, click)


func _point(place: Vector2, event: InputEventMouse) -> void:
	event.position = _editor.global_position + place
	main.get_viewport().push_input(event, true)
	await frames(3)
