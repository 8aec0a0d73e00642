class_name Art
## The few strokes that all of the demo's pictures are made of.

const INK: Color = Color("1b1726")
const PAPER: Color = Color("f4efe2")
const PANEL: Color = Color("15171c")
const SHADOW: Color = Color(0, 0, 0, 0.22)


## A filled ellipse with a smooth edge.
static func oval(canvas: CanvasItem, center: Vector2, radii: Vector2, color: Color) -> void:
	canvas.draw_ellipse(center, radii.x, radii.y, color, true, -1.0, true)


static func disc(canvas: CanvasItem, center: Vector2, radius: float, color: Color) -> void:
	canvas.draw_circle(center, radius, color, true, -1.0, true)


## A filled polygon with a smooth edge.
static func shape(canvas: CanvasItem, corners: PackedVector2Array, color: Color) -> void:
	canvas.draw_colored_polygon(corners, color)
	canvas.draw_polyline(corners + corners.slice(0, 1), color, 0.5, true)


static func rounded_box(color: Color, radius: int, margin: float = 0.0) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = color
	box.set_corner_radius_all(radius)
	box.set_content_margin_all(margin)
	return box


## Fills a rectangle with a color that changes from its top to its bottom.
static func fade(canvas: CanvasItem, area: Rect2, top: Color, bottom: Color) -> void:
	var corners: PackedVector2Array = [
		area.position,
		Vector2(area.end.x, area.position.y),
		area.end,
		Vector2(area.position.x, area.end.y),
	]
	canvas.draw_polygon(corners, [top, top, bottom, bottom])


## A white spot that fades toward its rim, to be tinted.
static func glow() -> GradientTexture2D:
	var texture := GradientTexture2D.new()
	texture.fill = GradientTexture2D.FILL_RADIAL
	texture.fill_from = Vector2(0.5, 0.5)
	texture.fill_to = Vector2(1.0, 0.5)
	texture.gradient = Gradient.new()
	texture.gradient.interpolation_mode = Gradient.GRADIENT_INTERPOLATE_CUBIC
	texture.gradient.colors = [Color.WHITE, Color(1, 1, 1, 0)]
	return texture


static func square(center: Vector2, radius: float) -> Rect2:
	return Rect2(center, Vector2.ZERO).grow(radius)


static func write(
	canvas: CanvasItem, start: Vector2, text: String, size: int, color: Color = PAPER
) -> void:
	canvas.draw_string(
		ThemeDB.fallback_font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, color
	)
