extends "player.gd"

var _hero: Hero
var _enemy: Enemy
var _agent: TickwoodAgent


func run() -> void:
	_hero = main.scene.get("hero")
	_enemy = main.scene.get_node("Level/Enemy")
	_agent = _enemy.get_node("Agent")
	await _patrols()
	await _fights()
	await _is_stomped()


func _patrols() -> void:
	var high: Enemy = main.scene.get_node("Level/ShelfEnemy")
	await within(8, "it walks to a wall", func() -> bool: return _enemy.position.x > 880)
	await within(4, "it turns back", func() -> bool: return _enemy.position.x < 800)
	check(absf(high.position.y - 196) < 1, "the one on the shelf has not walked off it")

	_hero.position = _enemy.position + Vector2(80, 0)
	await frames(20)
	check(_agent.is_in_state("Patrolling"), "it does not see behind its back")


func _fights() -> void:
	_hero.position = _enemy.position - Vector2(200, 0)
	await within(0.2, "it sees the hero ahead", _agent.is_in_state.bind("Fighting"))
	await within(3, "it chases and bites", func() -> bool: return _hero.hearts == Hero.HEARTS - 1)
	await frames(30)
	check(_hero.hearts == Hero.HEARTS - 1, "it waits before the next bite")

	_hero.position = Vector2(110, 326)
	await within(0.2, "it searches when the hero is gone", _agent.is_in_state.bind("Searching"))
	await within(3, "it gives up", _agent.is_in_state.bind("Patrolling"))


func _is_stomped() -> void:
	var body: Node2D = _enemy.get_node("Look/Body")
	var hearts := _hero.hearts
	_hero.position = _enemy.position + Vector2(0, -40)
	await within(0.5, "a stomp defeats it", _agent.is_in_state.bind("Defeated"))
	check(_hero.velocity.y < 0, "the hero bounces")
	var place := _enemy.position
	await frames(120)
	check(body.scale.y < 0.5, "it is flat")
	check(_enemy.position.is_equal_approx(place), "it lies still")
	check(_hero.position.y > 325 and _hero.hearts == hearts, "the hero stands in it, unhurt")

	_hero.position = Vector2(110, 326)
	await within(5, "it gets up again", _agent.is_in_state.bind("Patrolling"))
	check(body.scale == Vector2.ONE, "it has its shape back")

	Input.action_press("ui_right")
	Input.action_press("ui_accept")
	await within(2, "keys take the hero up the step", _stands_on_the_step)
	Input.action_release("ui_right")
	Input.action_release("ui_accept")


func _stands_on_the_step() -> bool:
	return _hero.is_on_floor() and absf(_hero.position.y - 278) < 1
