@icon("../icons/editor.svg")
@warning_ignore("missing_tool")
class_name TickwoodEditor
extends "surface.gd"
## Lets players edit a [TickwoodBehavior] while its agents run.
##
## Each edit without errors becomes the behavior's text. It writes no file.

## The player has changed the text. It may have errors.
signal edited
## An edit had no errors. It is now the behavior's text, and running agents have taken it.
signal applied

enum Direction { AUTO, DOWN, RIGHT }

const PALETTE := 1
const TREES := 2
const VARIABLES := 4
const EVENTS := 8
const INSPECTOR := 16
const PROBLEMS := 32
const TEXT := 64
const TOOLBAR := 128
const MINIMAP := 256
const TEMPLATES := 512

## What is edited. If its text is changed from outside, the editor follows, as one step of undo.
@export var behavior: TickwoodBehavior:
	set = _set_behavior
## Its running nodes light up, and its actor's methods join the palette.
@export var agent: TickwoodAgent:
	set = _set_agent
## The nodes and trees that the player may add. If empty, all of them.
@export var only_nodes := PackedStringArray():
	set(value):
		only_nodes = value
		_apply_options()
## The parts around the canvas that the player has.
@export_flags(
	"Palette",
	"Trees",
	"Variables",
	"Events",
	"Inspector",
	"Problems",
	"Text",
	"Toolbar",
	"Minimap",
	"Templates"
)
var panels := PALETTE | INSPECTOR | PROBLEMS | TOOLBAR:
	set(value):
		panels = value
		_apply_options()
## Which way trees grow. With [constant AUTO], each takes the way that fits it best.
@export var direction := Direction.AUTO:
	set(value):
		direction = value
		_core.set_direction(value)
		_surface.request_frame()
## Dark or light colors.
@export var dark := true
## The size of text and nodes. The window's stretch comes on top of it.
@export_range(0.5, 4.0, 0.05) var ui_scale := 1.0

var _core := TickwoodEditorCore.new()
# The behavior's text as the editor last saw it.
var _known_text := ""
var _is_watching := false


func _init() -> void:
	super()
	_apply_options()


## The text on show, also while it has errors.
func get_text() -> String:
	return _core.get_text()


## While this is true, agents keep the last text that had none.
func has_errors() -> bool:
	return _core.has_errors()


## Takes back the last edit, and says whether there was one.
func undo() -> bool:
	return _apply_if(_core.undo())


## Makes the last undone edit again, and says whether there was one.
func redo() -> bool:
	return _apply_if(_core.redo())


## Shows the tree with this name.
func open_tree(tree: String) -> void:
	_core.open_tree(tree)
	_surface.request_frame()


## Shows a sentence over the canvas, for as long as it takes to read.
func notify(message: String) -> void:
	_core.notify(message)
	_surface.request_frame()


## Where the node with this label or name is drawn, in this control's coordinates.
## Empty if it is not in view.
func get_node_rect(label: String) -> Rect2:
	return _core.get_node_rect(_surface, label)


func _run_frame() -> void:
	_apply_if(_core.run_frame(_surface))


func _poll() -> void:
	if _is_watching and not is_instance_valid(agent):
		agent = null
	if is_visible_in_tree() and _core.show_agent():
		_surface.request_frame()


func _get_ui_scale() -> float:
	return ui_scale


func _is_dark() -> bool:
	return dark


func _set_behavior(value: TickwoodBehavior) -> void:
	if value == behavior:
		return
	if behavior != null:
		behavior.changed.disconnect(_follow_behavior)
	behavior = value
	_known_text = ""
	if value != null:
		_known_text = value.text
		value.changed.connect(_follow_behavior)
	_core.open(value if value != null else TickwoodBehavior.new())
	_surface.request_frame()


func _set_agent(value: TickwoodAgent) -> void:
	agent = value
	_is_watching = value != null
	_core.watch(value)
	_surface.request_frame()


func _apply_options() -> void:
	_core.set_options(only_nodes, panels)
	_surface.request_frame()


func _follow_behavior() -> void:
	if behavior.text != _known_text:
		_known_text = behavior.text
		_core.set_text(_known_text)
		_surface.request_frame()


func _apply_if(has_changed: bool) -> bool:
	if not has_changed:
		return false
	_surface.request_frame()
	edited.emit()
	if behavior != null and get_text() != behavior.text and not has_errors():
		_known_text = get_text()
		behavior.text = _known_text
		applied.emit()
	return true
