extends Control
## The meadow, with the ants' behavior beside it for the player to change.

@onready var meadow: Meadow = %Meadow
@onready var editor: TickwoodEditor = %Editor
@onready var _view: Control = %View
@onready var _ring: Node2D = %Ring


func _ready() -> void:
	_view.gui_input.connect(_on_view_input)
	_ring.draw.connect(_ring.draw_circle.bind(Vector2.ZERO, 15, Art.PAPER, false, 1.0, true))
	_watch(meadow.ants[0])


func _on_view_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click == null or not click.pressed or click.button_index != MOUSE_BUTTON_LEFT:
		return
	var nearest := meadow.ants[0]
	for ant in meadow.ants:
		if ant.position.distance_to(click.position) < nearest.position.distance_to(click.position):
			nearest = ant
	_watch(nearest)


## Puts the ring around an ant, and lights up what that ant does in the editor.
func _watch(ant: Ant) -> void:
	editor.agent = ant.get_node("Agent")
	_ring.reparent(ant, false)
