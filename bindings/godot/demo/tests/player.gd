extends RefCounted
## What the tests of both scenes share. A failure is an error in the output.

const Main := preload("res://main.gd")

var main: Main


func _init(shown: Main) -> void:
	main = shown


func frames(count: int) -> void:
	for frame in count:
		await main.get_tree().physics_frame


func check(holds: bool, what: String) -> void:
	if holds:
		print("ok: ", what)
	else:
		push_error("not so: " + what)


func within(seconds: float, what: String, holds: Callable) -> void:
	var frames_left := seconds * Engine.physics_ticks_per_second
	while frames_left > 0 and not holds.call():
		frames_left -= 1
		await frames(1)
	check(frames_left > 0, what)
