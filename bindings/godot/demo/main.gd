extends Control
## The bar that chooses between the demo's two scenes.

const BAR_HEIGHT: float = 44.0
const SCENES: Dictionary[String, PackedScene] = {
	"Ants": preload("ants/ants.tscn"),
	"Platformer": preload("platformer/platformer.tscn"),
}
const HINTS: Dictionary[String, String] = {
	"Ants":
	"Drag Fight above Flee, and watch the ants turn on the spiders. Click an ant to follow it.",
	"Platformer": "Arrows run, Space jumps. Land on an enemy's head. Its state lights up below.",
}

var scene: Control

@onready var _hint: Label = %Hint


func _ready() -> void:
	var group := ButtonGroup.new()
	for title in SCENES:
		var button: Button = get_node("%" + title)
		button.button_group = group
		button.add_theme_stylebox_override("normal", Art.rounded_box(Color("262a33"), 6, 5))
		button.add_theme_stylebox_override("hover", Art.rounded_box(Color("333946"), 6, 5))
		button.add_theme_stylebox_override("pressed", Art.rounded_box(Color("3b7d6b"), 6, 5))
		button.pressed.connect(open.bind(title))
	var asked := OS.get_cmdline_user_args()
	open("Platformer" if "platformer" in asked else "Ants")


func open(title: String) -> void:
	if scene != null:
		scene.free()
	scene = SCENES[title].instantiate()
	scene.position.y = BAR_HEIGHT
	add_child(scene)
	_hint.text = HINTS[title]
	(get_node("%" + title) as Button).button_pressed = true
