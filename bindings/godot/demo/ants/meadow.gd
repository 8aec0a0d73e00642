class_name Meadow
extends Node2D
## The ants' world: a nest, piles of food, the scent that leads to them, and two spiders.

const AREA: Rect2 = Rect2(0, 0, 600, 620)
const NEST: Vector2 = Vector2(300, 330)
const NEST_RADIUS: float = 60.0
const CRUMBS_IN_A_PILE: int = 150
const SCENT_CELL: float = 16.0
const SCENT_SECONDS: float = 7.0
const CRUMB: Color = Color("ffd863")

@export var ant_scene: PackedScene
@export var ant_count: int = 80

var ants: Array[Ant] = []
var spiders: Array[Spider] = []
var piles: Array[Pile] = []
var random := RandomNumberGenerator.new()
var crumbs_stored: int = 0
var ants_eaten: int = 0
var spiders_beaten: int = 0

var _scent: Dictionary[Vector2i, Scent] = {}
var _glow := Art.glow()


func _ready() -> void:
	random.seed = 5
	for place: Vector2 in [Vector2(110, 130), Vector2(490, 170), Vector2(400, 540)]:
		piles.append(Pile.new(place))
	for index in ant_count:
		var ant: Ant = ant_scene.instantiate()
		ant.meadow = self
		ant.rotation = random.randf() * TAU
		ant.position = NEST + ant.transform.x * random.randf_range(0, 120)
		ants.append(ant)
		add_child(ant)
	for place: Vector2 in [Vector2(30, 560), Vector2(600, 380)]:
		var spider := Spider.new()
		spider.meadow = self
		spider.position = place
		spiders.append(spider)
		add_child(spider)


func _physics_process(delta: float) -> void:
	for cell: Vector2i in _scent.keys():
		_scent[cell].strength -= delta / SCENT_SECONDS
		if _scent[cell].strength <= 0.0:
			_scent.erase(cell)
	queue_redraw()


func spider_near(place: Vector2, distance: float) -> Spider:
	for spider in spiders:
		if not spider.is_beaten and place.distance_to(spider.position) < distance:
			return spider
	return null


func pile_near(place: Vector2, distance: float) -> Pile:
	for pile in piles:
		if place.distance_to(pile.place) < distance:
			return pile
	return null


func nearest_ant_outdoors(place: Vector2) -> Ant:
	var nearest: Ant = null
	var least := INF
	for ant in ants:
		var distance := place.distance_to(ant.position)
		if distance < least and ant.position.distance_to(NEST) > NEST_RADIUS * 1.5:
			nearest = ant
			least = distance
	return nearest


## A pile that is used up appears again somewhere else.
func take_crumb(pile: Pile) -> void:
	pile.crumbs -= 1
	if pile.crumbs == 0:
		piles.erase(pile)
		piles.append(Pile.new(NEST + Vector2.from_angle(random.randf() * TAU) * 245))


func lay_scent(place: Vector2, pile: Pile) -> void:
	var cell := Vector2i(place / SCENT_CELL)
	if not _scent.has(cell):
		_scent[cell] = Scent.new()
	var scent := _scent[cell]
	scent.place = place if scent.pile == null else scent.place.lerp(place, 0.02)
	scent.pile = pile
	scent.strength = minf(scent.strength + 0.02, 1.0)


## The pile that the scent in this place leads to, if it still has food.
func smell(place: Vector2) -> Pile:
	var scent: Scent = _scent.get(Vector2i(place / SCENT_CELL))
	return scent.pile if scent != null and scent.pile.crumbs > 0 else null


## Another ant hatches in its place, so that the meadow never empties.
func eat(ant: Ant) -> void:
	ants_eaten += 1
	ant.hatch()


func _draw() -> void:
	for scent: Scent in _scent.values():
		var color := Color("6fe0c0", scent.strength * 0.3)
		draw_texture_rect(_glow, Art.square(scent.place, 20), false, color)
	for pile in piles:
		draw_texture_rect(_glow, Art.square(pile.place, 56), false, Color(CRUMB, 0.25))
		for crumb in range(ceili(pile.crumbs / 4.0), 0, -1):
			var place := pile.place + Vector2.from_angle(crumb * 2.4) * sqrt(crumb) * 3.6
			Art.disc(self, place, 3.2, CRUMB.darkened(crumb % 4 * 0.09 + crumb * 0.004))


class Pile:
	var place: Vector2
	var crumbs: int = CRUMBS_IN_A_PILE

	func _init(where: Vector2) -> void:
		place = where


class Scent:
	var place: Vector2
	var pile: Pile
	var strength: float = 0.0
