@tool
extends Node2D
## Draws the soil, the plants and the nest, which never change.

const SOIL: Color = Color("2c2a22")
const MOSS: Color = Color("3f5a2c")
const GREENS: Array[Color] = [Color("3f6b35"), Color("4f7f3c"), Color("689a47")]
const PETALS: Array[Color] = [Color("e9e4f5"), Color("b9a2e8")]

var _glow := Art.glow()
var _random := RandomNumberGenerator.new()


func _draw() -> void:
	_random.seed = 11
	draw_rect(Meadow.AREA, SOIL)
	for patch in 26:
		var color := MOSS if patch % 3 else Color("56432c")
		var area := Art.square(_anywhere(), _random.randf_range(70, 170))
		draw_texture_rect(_glow, area, false, Color(color, 0.42))
	for grain in 500:
		var color := Color(Art.PAPER, _random.randf_range(0.03, 0.11))
		draw_rect(Art.square(_anywhere(), _random.randf_range(0.5, 1.1)), color)
	for pebble in 12:
		_draw_pebble(_anywhere(), _random.randf_range(3, 8))
	_draw_nest()
	for plant in 30:
		_draw_plant(_near_the_edge(), plant % 4 == 0)


func _anywhere() -> Vector2:
	return Meadow.AREA.size * Vector2(_random.randf(), _random.randf())


func _near_the_edge() -> Vector2:
	var place := _anywhere()
	while Meadow.AREA.grow(-22).has_point(place):
		place = _anywhere()
	return place


func _draw_pebble(center: Vector2, size: float) -> void:
	var radii := Vector2(size * 1.3, size)
	Art.oval(self, center + Vector2(1.5, 2), radii, Art.SHADOW)
	Art.oval(self, center, radii, Color("55554f"))
	Art.oval(self, center - radii * 0.2, radii * 0.6, Color("66665e"))


func _draw_nest() -> void:
	var center := Meadow.NEST
	draw_texture_rect(_glow, Art.square(center, 110), false, Color("8a6238", 0.7))
	Art.disc(self, center + Vector2(3, 5), 45, Art.SHADOW)
	for ring in 4:
		var color := Color("6b4a2b").lerp(Color("b0834d"), ring / 3.0)
		Art.disc(self, center - Vector2(0.6, 1) * ring, 44 - ring * 7, color)
	for grain in 130:
		var offset := Vector2.from_angle(_random.randf() * TAU) * _random.randf_range(16, 54)
		draw_rect(Art.square(center + offset, 0.9), Color("d8b178", _random.randf_range(0.2, 0.7)))
	Art.disc(self, center - Vector2(2, 3), 14, Color("4a3018"))
	Art.disc(self, center - Vector2(1.5, 2), 11, Color("140d08"))


func _draw_plant(center: Vector2, has_flower: bool) -> void:
	var size := _random.randf_range(16, 32)
	var first := _random.randf() * TAU
	draw_texture_rect(_glow, Art.square(center + Vector2(3, 5), size * 1.5), false, Art.SHADOW)
	for leaf in 9:
		var length := size * (1.0 - leaf * 0.05)
		_draw_leaf(center, first + leaf * 2.4, length, GREENS[floori(leaf / 3.0)])
	if has_flower:
		var color := PETALS[_random.randi() % PETALS.size()]
		for petal in 6:
			Art.disc(self, center + Vector2.from_angle(petal * TAU / 6) * 5.5, 3.2, color)
		Art.disc(self, center, 2.8, Color("f2c14e"))


func _draw_leaf(root: Vector2, angle: float, length: float, color: Color) -> void:
	var outline := PackedVector2Array()
	for corner in 12:
		var along := 1.0 - absf(corner / 6.0 - 1.0)
		var across := sin(corner * TAU / 12) * 0.19
		outline.append(root + Vector2(along, across).rotated(angle) * length)
	Art.shape(self, outline, color)
