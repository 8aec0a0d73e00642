extends Node2D

var _hunger := 0.0


func _physics_process(delta: float) -> void:
	_hunger += delta


## [Senses] Whether it is time to eat.
func hungry() -> bool:
	return _hunger > 3.0


## [Moves] Chases moths until it has had enough.
func hunt(delta: float) -> Tickwood.Status:
	_hunger -= delta * 1.5
	return Tickwood.RUNNING


func say(words: String) -> void:
	print("The bat says ", words)
