extends SceneTree
## Plays the enemies of docs/godot.md in a new project. `check` puts that page's files beside this
## one, and level.tscn is the scene that the page describes.

var _enemy: Node2D
var _player: Node2D


func _initialize() -> void:
	var level := _open()
	root.add_child(level)
	await _first_enemy()
	level.free()

	level = _open()
	_enemy.set_script(load("res://guard.gd"))
	_enemy.get_node("TickwoodAgent").set("behavior", load("res://guard.tw"))
	root.add_child(level)
	await _guard()
	print("played the manual to its end")
	quit()


func _open() -> Node:
	var level := (load("res://level.tscn") as PackedScene).instantiate()
	_enemy = level.get_node("Enemy")
	_player = level.get_node("Player")
	return level


func _first_enemy() -> void:
	await _expect("walks to the first marker", _is_at.bind(Vector2(100, 100)))
	await _expect("walks to the second", _is_at.bind(Vector2(400, 100)))
	await _expect("walks back", _is_at.bind(Vector2(100, 100)))
	_player.position = Vector2(120, 260)
	await _expect("chases the player", _is_at.bind(_player.position))
	_player.position = Vector2(1000, 550)
	await _expect("patrols again", _is_at.bind(Vector2(400, 100)))


func _guard() -> void:
	await _expect("the guard patrols", _is_at.bind(Vector2(400, 100)))
	_player.position = Vector2(450, 250)
	await _expect("it chases", _is_at.bind(_player.position, 45))
	await _expect("it strikes", func() -> bool: return _enemy.scale.x > 1.2)
	_enemy.emit_signal("hit", 80.0)
	await _expect("it blinks when it is hit", func() -> bool: return not _enemy.visible)
	await _expect("it runs home when it is hurt", _is_at.bind(Vector2(100, 100)))
	await _expect("it shows again", func() -> bool: return _enemy.visible)


func _is_at(place: Vector2, distance: float = 12.0) -> bool:
	return _enemy.position.distance_to(place) <= distance


func _expect(what: String, holds: Callable) -> void:
	for frame in 1200:
		await physics_frame
		if holds.call():
			print("ok: ", what)
			return
	push_error("never happened: " + what)
