class_name Ant
extends Node2D
## An ant's body. Its typed methods are the nodes of ant.tw, and their comments show in the palette.

enum Job { EXPLORING, FETCHING, CARRYING, FLEEING, FIGHTING, RESTING }

const COLORS: Array[Color] = [
	Color("d9cdb8"),
	Color("6fe0c0"),
	Color("ffc247"),
	Color("74b4ff"),
	Color("ff5a4d"),
	Color("a08fb8"),
]
const SPEED: float = 52.0
const SIGHT: float = 95.0
const STRIDE: float = 6.0

var meadow: Meadow
var job: Job = Job.RESTING

## Where its crumb came from, while it carries one.
var _source: Meadow.Pile
var _walked: float = 0.0
var _drawn: Array = []


# The agent ticks after this, so an ant whose tree finds nothing to do rests.
func _physics_process(_delta: float) -> void:
	job = Job.RESTING


func _process(_delta: float) -> void:
	var pose: Array = [job, _source != null, int(_walked / STRIDE) % 2]
	if pose != _drawn:
		_drawn = pose
		queue_redraw()


## [Danger] A spider is in sight.
func spider_near() -> bool:
	return meadow.spider_near(position, SIGHT) != null


## [Danger] Runs from a spider. Fails if none is in sight.
func flee(delta: float) -> Tickwood.Status:
	var spider := meadow.spider_near(position, SIGHT * 0.7)
	if spider == null:
		return Tickwood.FAILURE
	return _walk(Job.FLEEING, spider.position.angle_to_point(position), 1.5 * delta)


## [Danger] Charges at a spider and bites it. Fails if none is in sight.
func fight(delta: float) -> Tickwood.Status:
	var spider := meadow.spider_near(position, SIGHT * 1.6)
	if spider == null:
		return Tickwood.FAILURE
	var heading := position.angle_to_point(spider.position)
	if position.distance_to(spider.position) > 27:
		return _walk(Job.FIGHTING, heading, 1.4 * delta)
	spider.hurt(0.012 * delta)
	return _walk(Job.FIGHTING, heading, 0.0)


## [Food] Takes its crumb to the nest, and leaves a trail. Fails without a crumb.
func carry_home(delta: float) -> Tickwood.Status:
	if _source == null:
		return Tickwood.FAILURE
	if position.distance_to(Meadow.NEST) < 14:
		meadow.crumbs_stored += 1
		_source = null
		return Tickwood.SUCCESS
	meadow.lay_scent(position, _source)
	return _walk(Job.CARRYING, position.angle_to_point(Meadow.NEST), 0.85 * delta)


## [Food] Picks up a crumb from a pile close by. Fails if there is none, or it has a crumb.
func pick_up(delta: float) -> Tickwood.Status:
	var pile := meadow.pile_near(position, 65)
	if pile == null or _source != null:
		return Tickwood.FAILURE
	if position.distance_to(pile.place) > 20:
		return _walk(Job.FETCHING, position.angle_to_point(pile.place), delta)
	meadow.take_crumb(pile)
	_source = pile
	return Tickwood.SUCCESS


## [Food] Follows another ant's trail to its food. Fails where there is no trail.
func follow_trail(delta: float) -> Tickwood.Status:
	var pile := meadow.smell(position)
	if pile == null:
		return Tickwood.FAILURE
	return _walk(Job.FETCHING, position.angle_to_point(pile.place), delta)


## [Travel] Walks about at random, for as long as it is left to.
func explore(delta: float) -> Tickwood.Status:
	var heading := rotation
	if not Meadow.AREA.grow(-25).has_point(position):
		heading = position.angle_to_point(Meadow.NEST)
	return _walk(Job.EXPLORING, heading, delta)


## [Travel] Goes back to the nest, where no spider comes, and stays there.
func hide_in_nest(delta: float) -> Tickwood.Status:
	if position.distance_to(Meadow.NEST) < 36:
		return Tickwood.RUNNING
	return _walk(Job.RESTING, position.angle_to_point(Meadow.NEST), 1.3 * delta)


## Begins a new life in the nest, with no crumb.
func hatch() -> void:
	position = Meadow.NEST
	_source = null


## Turns toward a heading, with an ant's wobble, and walks for so many seconds.
func _walk(new_job: Job, heading: float, seconds: float) -> Tickwood.Status:
	job = new_job
	rotation = rotate_toward(rotation, heading, 0.09) + meadow.random.randf_range(-0.16, 0.16)
	position += transform.x * SPEED * seconds
	position = position.clamp(Vector2(5, 5), Meadow.AREA.end - Vector2(5, 5))
	_walked += SPEED * seconds
	return Tickwood.RUNNING


func _draw() -> void:
	var color := COLORS[job]
	var swing := 0.3 if int(_walked / STRIDE) % 2 else -0.3
	var limbs := PackedVector2Array()
	for side: float in [-1.0, 1.0]:
		for leg in 3:
			var angle := side * (0.85 + leg * 0.72) + (swing if leg == 1 else -swing)
			limbs.append_array([Vector2(0.5, 0), Vector2(0.5, 0) + Vector2.from_angle(angle) * 6.5])
		limbs.append_array([Vector2(5, 0), Vector2(9.5, side * 3)])
	draw_multiline(limbs, color.darkened(0.3), 0.5, true)
	Art.oval(self, Vector2(-5, 0), Vector2(3.6, 2.5), color)
	Art.oval(self, Vector2(0.5, 0), Vector2(2.0, 1.2), color)
	Art.disc(self, Vector2(4.6, 0), 1.8, color)
	if _source != null:
		Art.disc(self, Vector2(9, 0), 2.6, Meadow.CRUMB.lightened(0.4))
