extends Node2D
## Shows the hearts that the hero has left.

@export var hero: Hero


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	for heart in Hero.HEARTS:
		var color := Hero.SCARF if heart < hero.hearts else Color("4a4378")
		draw_set_transform(Vector2(heart * 26, 0))
		Art.disc(self, Vector2(-4.5, 0), 5, color)
		Art.disc(self, Vector2(4.5, 0), 5, color)
		Art.shape(self, [Vector2(-8.6, 3), Vector2(0, 0), Vector2(8.6, 3), Vector2(0, 12)], color)
