extends "leaf_suite.gd"


## An actor whose player has "swing" and "fall", of a second each, and "walk", which loops.
## The player only moves when a test advances it.
func _player() -> AnimationPlayer:
	var library := AnimationLibrary.new()
	for animation_name: String in ["swing", "fall", "walk"]:
		library.add_animation(animation_name, Animation.new())
	library.get_animation("walk").loop_mode = Animation.LOOP_LINEAR
	var player := AnimationPlayer.new()
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	player.add_animation_library("", library)
	return named(player, "Player", named(Node2D.new(), "Actor"))


## Gives a sprite "blink", of four frames at 20 a second, and puts it deep in an actor.
func _dress(sprite: Node) -> Node:
	var sheet := SpriteFrames.new()
	sheet.add_animation("blink")
	sheet.set_animation_loop("blink", false)
	sheet.set_animation_speed("blink", 20)
	for frame in 4:
		sheet.add_frame("blink", PlaceholderTexture2D.new())
	sprite.set("sprite_frames", sheet)
	var actor := Node.new()
	named(sprite, "Sprite", named(Node.new(), "Model", actor))
	return actor


func _started(node: String, player: AnimationPlayer) -> TickwoodAgent:
	var agent := spawn_node(node, player.get_parent())
	same(agent.tick(STEP), Tickwood.RUNNING)
	player.advance(0)
	return agent


func test_it_runs_to_the_end_and_can_run_again() -> void:
	var player := _player()
	var agent := _started('PlayAnimation("swing", speed = 2)', player)
	for run in 2:
		player.advance(0.4)
		same(agent.tick(STEP), Tickwood.RUNNING)
		player.advance(0.2)
		same(agent.tick(STEP), Tickwood.SUCCESS)
		same(player.animation_finished.get_connections(), [])
		same(agent.tick(STEP), Tickwood.RUNNING)
		player.advance(0)


func test_it_plays_backward() -> void:
	var player := _player()
	var agent := _started('PlayAnimation("swing", speed = -1)', player)
	player.advance(0.25)
	same(player.current_animation_position, 0.75)
	player.advance(1)
	same(agent.tick(STEP), Tickwood.SUCCESS)


func test_a_loop_runs_until_a_halt_stops_it() -> void:
	var player := _player()
	var agent := _started('PlayAnimation("walk")', player)
	player.advance(3.5)
	same(agent.tick(STEP), Tickwood.RUNNING)
	agent.halt()
	check(not player.is_playing(), "it has stopped")


func test_it_waits_out_a_pause_and_fails_when_it_is_replaced() -> void:
	var player := _player()
	var agent := _started('PlayAnimation("swing")', player)
	player.pause()
	same(agent.tick(STEP), Tickwood.RUNNING)
	player.play("fall")
	same(agent.tick(STEP), Tickwood.FAILURE)
	same(player.current_animation, &"fall")


func test_it_has_ended_when_a_queued_animation_begins() -> void:
	var player := _player()
	var agent := _started('PlayAnimation("swing")', player)
	player.queue("walk")
	player.advance(1.1)
	same(agent.tick(STEP), Tickwood.SUCCESS)


func test_a_late_halt_leaves_the_next_branchs_animation_alone() -> void:
	var player := _player()
	var branches := 'guard(age() > 20ms) { PlayAnimation("walk") }; PlayAnimation("walk")'
	var agent := _started("reactive_selector { %s }" % branches, player)
	same(agent.tick(STEP), Tickwood.RUNNING)
	check(player.is_playing(), "it plays on")


func test_a_restore_goes_on_where_it_was() -> void:
	var player := _player()
	var agent := _started('PlayAnimation("swing")', player)
	player.advance(0.75)
	var saved := agent.save()
	agent.halt()
	same(agent.restore(saved), OK)
	same(agent.tick(STEP), Tickwood.RUNNING)
	same(player.current_animation_position, 0.75)
	player.advance(0)
	player.advance(0.3)
	same(agent.tick(STEP), Tickwood.SUCCESS)


func test_sprites_play_to_their_last_frame() -> void:
	for sprite: Node in [AnimatedSprite2D.new(), AnimatedSprite3D.new()]:
		var agent := spawn_node('PlayAnimation("blink")', _dress(sprite))
		same(await play(agent), Tickwood.SUCCESS)
		same(sprite.get("frame"), 3)


func test_a_sprite_is_halted_and_restored() -> void:
	var sprite := AnimatedSprite2D.new()
	var agent := spawn_node('PlayAnimation("blink", player = "Model/Sprite")', _dress(sprite))
	agent.tick(STEP)
	sprite.set_frame_and_progress(2, 0.5)
	var saved := agent.save()
	agent.halt()
	check(not sprite.is_playing(), "it has stopped")
	same(agent.restore(saved), OK)
	same(agent.tick(STEP), Tickwood.RUNNING)
	same([sprite.frame, sprite.frame_progress, sprite.is_playing()], [2, 0.5, true])


func test_it_fails_when_its_player_is_freed() -> void:
	var player := _player()
	var agent := _started('PlayAnimation("swing")', player)
	player.free()
	same(agent.tick(STEP), Tickwood.FAILURE)


func test_it_says_which_animations_there_are() -> void:
	var actor := _player().get_parent()
	refuses('PlayAnimation("swign")', actor, 'no animation "swign"; it has fall, swing, walk')
	refuses('PlayAnimation("swing", player = "Gone")', actor, 'no node at "Gone"')
	refuses('PlayAnimation("swing")', Node.new(), "has no AnimationPlayer or animated sprite")
