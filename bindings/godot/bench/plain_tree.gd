extends RefCounted
## The baseline: a tree with one node for each task, as one writes it in GDScript. It is fully
## typed, and has no blackboard, halting or debugger. Its leaves hold their code themselves.

const Goblin := preload("goblin.gd")

const FAILURE := 0
const SUCCESS := 1
const RUNNING := 2
const MASK := 0xFFFFFFFF


class Task:
	extends Node

	var children: Array[Task] = []

	func _init(tasks: Array[Task] = []) -> void:
		children = tasks
		for task in tasks:
			add_child(task)

	func tick(_goblin: Goblin, _delta: float) -> int:
		return SUCCESS


## Ticks a tree in each physics frame.
class Player:
	extends Node

	var _root: Task
	var _goblin: Goblin

	func _init(root: Task, goblin: Goblin) -> void:
		_root = root
		_goblin = goblin
		add_child(root)

	func _physics_process(delta: float) -> void:
		_root.tick(_goblin, delta)


class Sequence:
	extends Task

	var _current := 0

	func tick(goblin: Goblin, delta: float) -> int:
		for index in range(_current, children.size()):
			var status := children[index].tick(goblin, delta)
			if status != SUCCESS:
				_current = index if status == RUNNING else 0
				return status
		_current = 0
		return SUCCESS


class Selector:
	extends Task

	var _current := 0

	func tick(goblin: Goblin, delta: float) -> int:
		for index in range(_current, children.size()):
			var status := children[index].tick(goblin, delta)
			if status != FAILURE:
				_current = index if status == RUNNING else 0
				return status
		_current = 0
		return FAILURE


class Invert:
	extends Task

	func tick(goblin: Goblin, delta: float) -> int:
		var status := children[0].tick(goblin, delta)
		return status if status == RUNNING else SUCCESS - status


class InRange:
	extends Task

	func tick(goblin: Goblin, _delta: float) -> int:
		return SUCCESS if goblin.flags & 1 != 0 and goblin.dist <= 2 else FAILURE


class OnCooldown:
	extends Task

	func tick(goblin: Goblin, _delta: float) -> int:
		return SUCCESS if goblin.cool > 0 else FAILURE


class HasTarget:
	extends Task

	func tick(goblin: Goblin, _delta: float) -> int:
		return SUCCESS if goblin.flags & 1 != 0 else FAILURE


class Attack:
	extends Task

	func tick(goblin: Goblin, _delta: float) -> int:
		goblin.cool = 12
		goblin.acc = (goblin.acc * 31 + 1) & MASK
		return SUCCESS


class MoveToward:
	extends Task

	func tick(goblin: Goblin, _delta: float) -> int:
		goblin.acc = (goblin.acc * 31 + 2) & MASK
		if goblin.dist > 2:
			goblin.dist -= 1
			return RUNNING
		return SUCCESS


class Idle:
	extends Task

	func tick(goblin: Goblin, _delta: float) -> int:
		goblin.acc = (goblin.acc * 31 + 3) & MASK
		return SUCCESS


static func build() -> Task:
	var attack := Sequence.new([InRange.new(), Invert.new([OnCooldown.new()]), Attack.new()])
	var chase := Sequence.new([HasTarget.new(), MoveToward.new()])
	return Selector.new([attack, chase, Idle.new()])
