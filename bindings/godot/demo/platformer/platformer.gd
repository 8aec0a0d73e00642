extends Control
## The level, and below it the state machine of the enemy that is nearest to the hero.

var _watched: Enemy

@onready var hero: Hero = %Hero
@onready var editor: TickwoodEditor = %Editor
@onready var _level: Control = %Level


func _ready() -> void:
	# The arrow keys move the hero, and must not also move the focus.
	_level.gui_input.connect(_level.accept_event.unbind(1))
	_level.grab_focus()


func _process(_delta: float) -> void:
	hero.has_keys = _level.has_focus()
	var nearest: Enemy = null
	for child in _level.get_children():
		var enemy := child as Enemy
		if enemy != null and (nearest == null or _distance(enemy) < _distance(nearest)):
			nearest = enemy
	if nearest != _watched:
		_watched = nearest
		editor.agent = nearest.get_node("Agent")


# An enemy on another floor counts as far away.
func _distance(enemy: Enemy) -> float:
	return ((enemy.position - hero.position) * Vector2(1, 4)).length()
