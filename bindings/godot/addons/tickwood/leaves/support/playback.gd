extends RefCounted
## One run of an animation, on an [AnimationPlayer], [AnimatedSprite2D] or [AnimatedSprite3D].

## The metadata in which a node keeps its latest playback. A reactive composite starts one branch
## before it halts another, and that halt must not stop the new animation.
const LATEST: StringName = &"_tickwood_playback"

## The three classes have no common one, but most of their members have the same names.
var _node: Node
var _animation: StringName
var _has_ended: bool = false


func _init(node: Node, animation: StringName, speed: float) -> void:
	_node = node
	_animation = animation
	node.set_meta(LATEST, get_instance_id())
	var player := node as AnimationPlayer
	if player == null:
		node.call(&"play", animation, speed, speed < 0.0)
	else:
		player.play(animation, -1, speed, speed < 0.0)
		# An animation that gives way to a queued one emits only this.
		player.animation_changed.connect(_on_end.unbind(1))
	node.connect(&"animation_finished", _on_end)


static func animations_of(node: Node) -> PackedStringArray:
	if node is AnimationPlayer:
		return (node as AnimationPlayer).get_animation_list()
	if node is AnimatedSprite2D or node is AnimatedSprite3D:
		var frames: SpriteFrames = node.get(&"sprite_frames")
		if frames != null:
			return frames.get_animation_names()
	return []


func status() -> Tickwood.Status:
	if _has_ended:
		return Tickwood.SUCCESS
	return Tickwood.RUNNING if _is_playing() else Tickwood.FAILURE


func stop() -> void:
	if _is_playing():
		_node.call(&"stop")


## How far it has come: seconds for a player, and frames for a sprite. Null if it has been stopped.
func save() -> Variant:
	if _has_ended:
		return INF
	if not _is_playing():
		return null
	if _node is AnimationPlayer:
		return (_node as AnimationPlayer).current_animation_position
	return _node.get(&"frame") + _node.get(&"frame_progress")


func restore(progress: float) -> void:
	if progress == INF:
		stop()
		_has_ended = true
	elif _node is AnimationPlayer:
		(_node as AnimationPlayer).seek(progress, true, true)
	else:
		_node.call(&"set_frame_and_progress", floori(progress), fmod(progress, 1.0))


func _is_playing() -> bool:
	if not is_instance_valid(_node) or _node.get_meta(LATEST) != get_instance_id():
		return false
	var player := _node as AnimationPlayer
	if player == null:
		return _node.call(&"is_playing") and _node.get(&"animation") == _animation
	# A player that is only paused, as for a hit stop, is still active.
	return player.is_animation_active() and player.assigned_animation == _animation


## A player says which animation has ended, and a sprite does not.
func _on_end(...said: Array) -> void:
	var ended: StringName = _node.get(&"animation") if said.is_empty() else said[0]
	if ended == _animation and _node.get_meta(LATEST) == get_instance_id():
		_has_ended = true
