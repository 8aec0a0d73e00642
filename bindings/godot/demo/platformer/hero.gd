class_name Hero
extends CharacterBody2D
## The player's character. It runs and jumps while the level has the keyboard's focus.

const SPEED: float = 210.0
const JUMP_SPEED: float = 470.0
const HEARTS: int = 5
const CLOAK: Color = Color("f4efe2")
const SCARF: Color = Color("ff7a59")

var hearts: int = HEARTS
var has_keys: bool = false

var _facing: float = 1.0
var _reeling: float = 0.0

@onready var _start: Vector2 = position


func _physics_process(delta: float) -> void:
	_reeling -= delta
	velocity += get_gravity() * delta
	if _reeling <= 0.0:
		_steer()
	var is_falling := velocity.y > 0.0 and not is_on_floor()
	move_and_slide()
	if is_falling:
		_stomp()
	queue_redraw()


## Takes a heart, and throws the hero away from the bite.
func hurt(from: Vector2) -> void:
	hearts -= 1
	_reeling = 0.3
	velocity = Vector2(signf(position.x - from.x) * 240, -220)
	if hearts == 0:
		hearts = HEARTS
		position = _start
		velocity = Vector2.ZERO


func _steer() -> void:
	var run := Input.get_axis("ui_left", "ui_right") if has_keys else 0.0
	velocity.x = run * SPEED
	if run != 0.0:
		_facing = signf(run)
	var wants_jump := Input.is_action_pressed("ui_up") or Input.is_action_pressed("ui_accept")
	if has_keys and wants_jump and is_on_floor():
		velocity.y = -JUMP_SPEED


func _stomp() -> void:
	for index in get_slide_collision_count():
		var collision := get_slide_collision(index)
		var enemy := collision.get_collider() as Enemy
		if enemy != null and collision.get_normal().y < -0.5:
			enemy.stomped.emit()
			velocity.y = -JUMP_SPEED * 0.7
			return


func _draw() -> void:
	var cloak := SCARF if _reeling > 0.0 else CLOAK
	var stride := sin(position.x * 0.12) * 5 if velocity.x != 0.0 else 3.0
	var wind := absf(velocity.x) / SPEED
	draw_set_transform(Vector2.ZERO, 0, Vector2(_facing, 1))
	draw_line(Vector2(-2, -10), Vector2(-2 - stride, 0), Art.INK, 3, true)
	draw_line(Vector2(2, -10), Vector2(2 + stride, 0), Art.INK, 3, true)
	Art.shape(self, [Vector2(-11, -8), Vector2(-5, -27), Vector2(5, -27), Vector2(10, -8)], cloak)
	Art.shape(self, [Vector2(-9, -34), Vector2(-15, -47), Vector2(0, -42)], cloak)
	Art.disc(self, Vector2(0, -33), 9.5, cloak)
	Art.oval(self, Vector2(3, -33), Vector2(5.8, 5.5), Art.INK)
	for x: float in [2.0, 6.0]:
		Art.oval(self, Vector2(x, -33.5), Vector2(0.7, 1.6), Color("ffe6b0"))
	var tail := Vector2(-11 - wind * 12, -13 - wind * 13)
	draw_polyline([Vector2(7, -24), Vector2(-6, -24), tail], SCARF, 3.5, true)
