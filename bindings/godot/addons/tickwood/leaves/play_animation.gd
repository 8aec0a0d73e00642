class_name TickwoodPlayAnimation
extends TickwoodAction
## [Scene] Plays an animation to its end, and stops it if halted. One that loops runs until it is
## halted. Fails if something else stops or replaces it.

const Playback := preload("support/playback.gd")
const Space := preload("support/space.gd")

var animation: String = ""
## Below zero, it plays backward from the end.
var speed: float = 1.0
## The path of an AnimationPlayer, AnimatedSprite2D or AnimatedSprite3D. If empty, it is the first
## one in the actor that has the animation.
var player: String = ""

var _playback: Playback


func _start() -> void:
	var node := _find_player()
	if node != null:
		_playback = Playback.new(node, animation, speed)


func _tick(_delta: float) -> Status:
	return FAILURE if _playback == null else _playback.status()


func _halt(_reason: Halt) -> void:
	if _playback != null:
		_playback.stop()


func _save() -> Variant:
	return null if _playback == null else _playback.save()


func _restore(saved: Variant) -> void:
	_start()
	if _playback != null and saved != null:
		_playback.restore(saved as float)


func _find_player() -> Node:
	var root := Space.require_node(actor, player)
	if root == null:
		return null
	var offered := PackedStringArray()
	for node: Node in [root] + root.find_children("*", "", true, false):
		var names := Playback.animations_of(node)
		if animation in names:
			return node
		offered.append_array(names)
	var place := Space.describe(root)
	if offered.is_empty():
		fail("%s has no AnimationPlayer or animated sprite with animations" % place)
	else:
		fail('%s has no animation "%s"; it has %s' % [place, animation, ", ".join(offered)])
	return null
