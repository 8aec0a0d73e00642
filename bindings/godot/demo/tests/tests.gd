extends Node
## Plays both scenes of the demo. It is a scene, so that it can run in an exported game too.

const Main := preload("res://main.gd")


func _ready() -> void:
	var main: Main = preload("res://main.tscn").instantiate()
	get_window().size = Vector2i(1280, 720)
	add_child(main)
	await preload("ants.gd").new(main).run()
	main.open("Platformer")
	await preload("platformer.gd").new(main).run()
	print("played the demo to its end")
	get_tree().quit()
