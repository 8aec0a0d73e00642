extends SceneTree
## Prints nanoseconds for each agent and tick: the best of several runs, taken in turns.
## Each run times whole physics frames, apart from the step of the goblins' world.

const Goblin := preload("goblin.gd")
const PlainTree := preload("plain_tree.gd")

const AGENTS := 1000
const TICKS := 200
const WARM_UP := 40
const RUNS := 7
const CHECKSUM := "daad97613e577c63"

var _behavior: TickwoodBehavior = load("res://goblin.tw")
var _is_right := true


## Ticks trees by hand, as a game's own manager would.
class Manager:
	extends Node

	var trees: Array[PlainTree.Task] = []
	var goblins: Array[Goblin] = []
	var agents: Array[TickwoodAgent] = []

	func _physics_process(delta: float) -> void:
		for index in trees.size():
			trees[index].tick(goblins[index], delta)
		for agent in agents:
			agent.tick(delta)


## Has the last turn in each frame.
class Finish:
	extends Node

	signal reached

	func _init() -> void:
		process_physics_priority = 1

	func _physics_process(_delta: float) -> void:
		reached.emit()


func _initialize() -> void:
	for by_hand: bool in [false, true]:
		var plain := INF
		var tickwood := INF
		for _run in RUNS:
			plain = minf(plain, await _time(_give_plain_tree, by_hand))
			tickwood = minf(tickwood, await _time(_give_agent, by_hand))
		var row := "%s: plain tree %.0f ns, Tickwood %.0f ns, %.2f times the speed"
		print(row % ["by hand" if by_hand else "by itself", plain, tickwood, plain / tickwood])
	print("checksums: ", CHECKSUM if _is_right else "WRONG")
	quit(0 if _is_right else 1)


## Without a manager, the tree ticks by itself.
func _give_plain_tree(goblin: Goblin, manager: Manager) -> void:
	var tree := PlainTree.build()
	if manager == null:
		goblin.add_child(PlainTree.Player.new(tree, goblin))
		return
	goblin.add_child(tree)
	manager.trees.append(tree)
	manager.goblins.append(goblin)


func _give_agent(goblin: Goblin, manager: Manager) -> void:
	var agent := TickwoodAgent.new()
	agent.behavior = _behavior
	if manager != null:
		agent.update_mode = TickwoodAgent.UPDATE_MANUAL
		manager.agents.append(agent)
	goblin.add_child(agent)


func _time(give_tree: Callable, by_hand: bool) -> float:
	await process_frame
	var level := Node.new()
	var manager := Manager.new()
	var finish := Finish.new()
	root.add_child(level)
	level.add_child(manager)
	level.add_child(finish)
	var goblins: Array[Goblin] = []
	for index in AGENTS:
		goblins.append(Goblin.new(index))
		level.add_child(goblins[-1])
		give_tree.call(goblins[-1], manager if by_hand else null)
	var microseconds := 0
	for tick in TICKS:
		await physics_frame
		for goblin in goblins:
			goblin.step_world()
		var start := Time.get_ticks_usec()
		await finish.reached
		if tick >= WARM_UP:
			microseconds += Time.get_ticks_usec() - start
	_is_right = _is_right and _checksum(goblins) == CHECKSUM
	level.queue_free()
	return microseconds * 1000.0 / ((TICKS - WARM_UP) * AGENTS)


func _checksum(goblins: Array[Goblin]) -> String:
	var sum := (0xCBF29CE4 << 32) | 0x84222325
	for goblin in goblins:
		for field: int in [goblin.rng, goblin.acc, goblin.flags, 0, goblin.dist, goblin.cool, 0, 0]:
			sum = (sum ^ field) * 0x100000001B3
	return String.num_uint64(sum, 16)
