@tool
extends Node2D
## Draws the evening sky and the hills behind the level.

const SIZE: Vector2 = Vector2(1280, 370)

var _glow := Art.glow()
var _random := RandomNumberGenerator.new()


func _draw() -> void:
	_random.seed = 4
	Art.fade(self, Rect2(0, 70, SIZE.x, 90), Color("27255c"), Color("8a4f8c"))
	Art.fade(self, Rect2(0, 160, SIZE.x, 110), Color("8a4f8c"), Color("f5a272"))
	for star in 70:
		var place := Vector2(_random.randf() * SIZE.x, _random.randf_range(70, 160))
		draw_rect(Art.square(place, 0.8), Color(Art.PAPER, 1.3 - place.y / 125))
	var sun := Vector2(880, 170)
	draw_texture_rect(_glow, Art.square(sun, 200), false, Color("ffcf8a", 0.55))
	Art.disc(self, sun, 44, Color("ffe6b0"))
	_draw_hills(200, 34, Color("a3608a"), 0)
	_draw_hills(240, 22, Color("6e4778"), 60)
	_draw_hills(288, 14, Color("43345f"), 34)


func _draw_hills(level: float, height: float, color: Color, pines: int) -> void:
	var outline: PackedVector2Array = [SIZE, Vector2(0, SIZE.y)]
	for x in range(0, int(SIZE.x) + 1, 10):
		var wave := sin(x / 130.0 + level) + sin(x / 53.0 + level * 2) * 0.35
		outline.append(Vector2(x, level + wave * height))
	Art.shape(self, outline, color)
	for pine in pines:
		var foot := outline[_random.randi_range(2, outline.size() - 1)] + Vector2(0, 4)
		_draw_pine(foot, _random.randf_range(0.6, 1.2) * (level - 205) * 0.7, color)


func _draw_pine(foot: Vector2, height: float, color: Color) -> void:
	for tier in 3:
		var base := foot + Vector2.UP * height * tier * 0.25
		var half := Vector2(height * (0.26 - tier * 0.055), 0)
		Art.shape(self, [base - half, base + Vector2.UP * height * 0.5, base + half], color)
