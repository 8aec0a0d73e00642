class_name CountUp
extends TickwoodAction
## [Tests] Counts its ticks.

enum Pace { SLOW, FAST }

@export var goal := 3
@export var paces: Array[Pace] = [Pace.FAST]
@export_custom(PROPERTY_HINT_NONE, "suffix:s") var rest := 0.5
var witness: Node2D
var out_total: int

var _count := 0


func _start() -> void:
	_write(["start", goal, paces, rest, witness])


func _tick(_delta: float) -> Status:
	_count += 1
	out_total = _count
	return SUCCESS if _count >= goal else RUNNING


func _halt(reason: Halt) -> void:
	_write(["halt", reason])


func _save() -> Variant:
	return {"count": _count}


func _restore(saved: Variant) -> void:
	_count = saved["count"]
	_write(["restore", _count])


func _write(entry: Array[Variant]) -> void:
	var trail: Array[Variant] = actor.get("trail")
	trail.append(entry)
