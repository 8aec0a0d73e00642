class_name Spider
extends Node2D
## Hunts ants until enough of them bite back. It is plain code: only the ants have a behavior.

const SPEED: float = 44.0
const REACH: float = 16.0
const MEAL_SECONDS: float = 2.0
const BODY: Color = Color("4b3566")

var meadow: Meadow
## From 1 to 0, where it runs away to get well.
var health: float = 1.0
var is_beaten: bool = false

var _meal_left: float = 0.0
var _walked: float = 0.0


func _physics_process(delta: float) -> void:
	queue_redraw()
	_meal_left -= delta
	if is_beaten:
		_retreat(delta)
	elif _meal_left <= 0.0:
		_hunt(delta)


func hurt(amount: float) -> void:
	health = maxf(health - amount, 0.0)
	if health == 0.0 and not is_beaten:
		is_beaten = true
		meadow.spiders_beaten += 1


func _hunt(delta: float) -> void:
	var prey := meadow.nearest_ant_outdoors(position)
	if prey == null:
		return
	_walk_toward(prey.position, SPEED * delta)
	if position.distance_to(prey.position) < REACH:
		meadow.eat(prey)
		_meal_left = MEAL_SECONDS


func _retreat(delta: float) -> void:
	if Meadow.AREA.grow(60).has_point(position):
		_walk_toward(position * 2 - Meadow.NEST, SPEED * 2.5 * delta)
	else:
		health = minf(health + delta / 5, 1.0)
		is_beaten = health < 1.0


func _walk_toward(place: Vector2, distance: float) -> void:
	rotation = rotate_toward(rotation, position.angle_to_point(place), distance * 0.08)
	position += Vector2.from_angle(rotation) * distance
	_walked += distance


func _draw() -> void:
	Art.oval(self, Vector2(-4, 3), Vector2(24, 15), Art.SHADOW)
	for leg in 8:
		var side := 1.0 if leg < 4 else -1.0
		var swing := sin(_walked * 0.3 + leg * PI + side * PI / 2) * 0.17
		var angle := side * (0.7 + (leg % 4) * 0.52) + swing
		var knee := Vector2.from_angle(angle) * 21
		var foot := knee + Vector2.from_angle(angle + side * ((leg % 4) - 1.5) * 0.45) * 16
		draw_polyline([Vector2.ZERO, knee, foot], BODY.lightened(0.3), 1.8, true)
	Art.oval(self, Vector2(-14, 0), Vector2(14, 11.5), BODY.lightened(0.12))
	for stripe in 3:
		Art.oval(
			self, Vector2(-9 - stripe * 5.5, 0), Vector2(1.4, 7 - stripe * 1.8), Color("e3c5ff")
		)
	Art.oval(self, Vector2(4, 0), Vector2(9, 7.5), BODY)
	for side: float in [-1.0, 1.0]:
		Art.disc(self, Vector2(9, 3 * side), 1.8, Color("ff6b5e"))
	if health < 1.0 and not is_beaten:
		draw_set_transform(Vector2.ZERO, -rotation)
		draw_rect(Rect2(-21, -47, 42, 7), Art.INK)
		draw_rect(Rect2(-20, -46, 40 * health, 5), Color("e3c5ff"))
