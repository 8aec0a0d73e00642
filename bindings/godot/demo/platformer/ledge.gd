@tool
extends StaticBody2D
## A block of earth with grass on top. Its origin is its top left corner.

const GRASS: Color = Color("6cbf5f")

@export var size: Vector2 = Vector2(200, 30):
	set(value):
		size = value
		queue_redraw()


func _ready() -> void:
	var box := RectangleShape2D.new()
	box.size = size
	var collision := CollisionShape2D.new()
	collision.shape = box
	collision.position = size / 2
	add_child(collision)


func _draw() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = int(position.x)
	draw_style_box(Art.rounded_box(Color("5a3b3a"), 8), Rect2(Vector2.ZERO, size))
	for stone in int(size.x * (size.y - 18) / 600):
		var place := Vector2(random.randf_range(9, size.x - 9), random.randf_range(19, size.y - 6))
		Art.oval(self, place, Vector2(3.5, 2) * random.randf_range(0.6, 1.3), Color("75504a"))
	for x in range(5, int(size.x), 13):
		Art.disc(self, Vector2(x, 8), random.randf_range(4, 7), GRASS.darkened(0.3))
	draw_style_box(Art.rounded_box(GRASS, 4), Rect2(-3, -1, size.x + 6, 9))
	for tuft in int(size.x / 45):
		var root := Vector2(random.randf_range(8, size.x - 8), 1)
		for lean: float in [-4.0, 0.0, 4.0]:
			draw_line(root, root + Vector2(lean, -random.randf_range(6, 10)), GRASS, 1.4, true)
