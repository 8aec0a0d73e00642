# gdlint: disable=max-public-methods
extends Node2D
## An actor with a leaf of each sort, which writes down what it is asked.

signal go
signal told(what: String, times: int)
signal stomped(by: Node2D, force: float)

enum Mood { CALM, ANGRY = 5 }

var trail: Array[Variant] = []
var is_open := false
var steps := 0
## What the leaves `Meddle`, `Peek` and `Peeked` do.
var meddling: Callable
var held: WeakRef


## [Senses] Whether the door is open.
##
## This paragraph is not for the palette.
func sees_door() -> bool:
	return is_open


func within(distance: float = 10.0) -> bool:
	return position.length() <= distance


func note(what: String) -> void:
	trail.append(what)


## Takes a step in each tick.
func walk(delta: float, count: int = 3) -> Tickwood.Status:
	steps += 1
	trail.append(delta)
	return Tickwood.SUCCESS if steps >= count else Tickwood.RUNNING


func _halt_walk(reason: Tickwood.Halt) -> void:
	trail.append(["halt walk", reason])


func nap() -> void:
	trail.append("asleep")
	await go
	trail.append("stirs")
	var dreams := await _dream()
	trail.append("awake after %d" % dreams)


func _halt_nap() -> void:
	trail.append("halt nap")


func _dream() -> int:
	var pillow := RefCounted.new()
	held = weakref(pillow)
	await go
	trail.append("dreams")
	await go
	return 2


func listen() -> Tickwood.Status:
	trail.append(await told)
	return Tickwood.FAILURE


func await_renaming(of: Node) -> void:
	await of.renamed


func meddle() -> Tickwood.Status:
	meddling.call()
	return Tickwood.RUNNING


func _halt_meddle() -> void:
	trail.append("halt meddle")


func meddle_later() -> void:
	await go
	meddling.call()
	await go
	trail.append("went on")


func peek() -> bool:
	meddling.call()
	return true


func peeked() -> int:
	return meddling.call()


func crash() -> void:
	trail.append(trail[99])


func crash_later() -> void:
	await go
	trail.append(trail[99])


func crashes() -> bool:
	return trail[99] == null


func crashed() -> int:
	return trail[99]


func slow_answer() -> bool:
	await go
	trail.append("answered")
	return true


func refuse(why: String) -> void:
	Tickwood.fail(why)


func take(a: Vector2, b: Vector3, c: Vector2i, d: StringName, e: NodePath, f: Mood) -> void:
	trail.append_array([a, b, c, d, e, f])


func take_lists(a: Array[Node2D], b: PackedVector2Array, c: Array[Mood], d: Array[float]) -> void:
	trail.append_array([a, b, c, d])


func greet(whom: Node2D) -> void:
	trail.append(whom)


func mood_of(angry: bool) -> Mood:
	return Mood.ANGRY if angry else Mood.CALM


func route() -> PackedVector2Array:
	return PackedVector2Array([Vector2(1, 2), Vector2(3, 4)])


func neighbors() -> Array[Node]:
	return get_parent().get_children()


func rest(time: float, job: String = "") -> void:
	trail.append_array([time, job])


func paint(_color: Color) -> void:
	pass
