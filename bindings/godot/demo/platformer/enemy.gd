class_name Enemy
extends CharacterBody2D
## The enemy's body. Its typed methods are nodes of enemy.tw, and its signal is an event there.

## The hero has landed on its head.
@warning_ignore("unused_signal")
signal stomped

@onready var _look: Node2D = $Look
@onready var _floor_ahead: RayCast2D = $Look/FloorAhead
@onready var _animation: AnimationPlayer = $AnimationPlayer


# The agent ticks after this, and an action that walks sets the velocity again.
func _physics_process(delta: float) -> void:
	velocity += get_gravity() * delta
	move_and_slide()
	velocity.x = 0


## [Move] Walks on until a wall or an edge.
func walk_ahead(speed: float = 50.0) -> Tickwood.Status:
	if _is_blocked():
		return Tickwood.SUCCESS
	velocity.x = _facing() * speed
	return Tickwood.RUNNING


## [Move] Faces the other way.
func turn_around() -> void:
	_look.scale.x *= -1
	_floor_ahead.force_raycast_update()


## [Combat] Runs at the hero, but not off its ledge.
func chase(hero: Hero, speed: float = 130.0) -> Tickwood.Status:
	var gap := hero.position.x - position.x
	if gap * _facing() < -12:
		turn_around()
	if not _is_blocked():
		velocity.x = _facing() * speed
	return Tickwood.RUNNING


## [Combat] Winds up and bites. A hero who has got away by then is not hurt.
func bite(hero: Hero, reach: float = 56.0) -> void:
	if (hero.position.x - position.x) * _facing() < 0:
		turn_around()
	_animation.play("wind_up")
	await _animation.animation_finished
	if position.distance_to(hero.position) < reach:
		hero.hurt(position)
	_animation.play("snap")
	await _animation.animation_finished


func _halt_bite() -> void:
	_animation.play("snap")


func _facing() -> float:
	return signf(_look.scale.x)


func _is_blocked() -> bool:
	if is_on_wall() and get_wall_normal().x * _facing() < 0:
		return true
	return is_on_floor() and not _floor_ahead.is_colliding()
