@tool
extends Node2D
## Draws the enemy, facing right with its feet at the origin.

enum Mood { CALM, ANGRY, PUZZLED, FLAT }

const COLORS: Array[Color] = [Color("59c2d6"), Color("f0564a"), Color("f2b544"), Color("9a94ad")]
const SIGNS: Array[String] = ["", "!", "?", ""]

@export var mood: Mood = Mood.CALM
## How far the mouth is open, from 0 to 1.
@export var gape: float = 0.0


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var color := COLORS[mood]
	var stride := sin(global_position.x * 0.25) * 4
	Art.oval(self, Vector2(-7 - stride, -3), Vector2(6, 3), color.darkened(0.5))
	Art.oval(self, Vector2(7 + stride, -3), Vector2(6, 3), color.darkened(0.5))
	for spike in 3:
		var out := Vector2.from_angle(-2.95 + spike * 0.5)
		var base := Vector2(0, -18) + out * 13
		var half := out.orthogonal() * 5
		Art.shape(self, [base - half, base + out * 12, base + half], color.darkened(0.35))
	Art.oval(self, Vector2(0, -18), Vector2(18, 15), color)
	Art.oval(self, Vector2(3, -11), Vector2(12, 7), color.lightened(0.35))
	_draw_face()
	# The sign reads the same whichever way the enemy faces.
	draw_set_transform(Vector2(0, -42), 0, Vector2(signf(global_transform.determinant()), 1))
	Art.write(self, Vector2(-5, 0), SIGNS[mood], 24)


func _draw_face() -> void:
	Art.oval(self, Vector2(10, -13), Vector2(7, 1 + gape * 6), Art.INK)
	for x: float in [6.0, 12.0]:
		var gum := Vector2(x, -13.5 - gape * 4.5)
		Art.shape(self, [gum + Vector2.LEFT, gum + Vector2(0.5, 3), gum + Vector2(2, 0)], Art.PAPER)
	for x: float in [3.0, 12.0]:
		var eye := Vector2(x, -24)
		if mood == Mood.FLAT:
			draw_line(eye - Vector2(3, 4), eye + Vector2(3, 4), Art.INK, 2, true)
			draw_line(eye - Vector2(3, -4), eye + Vector2(3, -4), Art.INK, 2, true)
		else:
			Art.disc(self, eye, 4.2, Art.PAPER)
			Art.disc(self, eye + Vector2(1.5, 0), 1.8, Art.INK)
	if mood == Mood.ANGRY:
		draw_polyline([Vector2(-2, -30), Vector2(8, -26), Vector2(16, -30)], Art.INK, 2, true)
