extends SceneTree
## Prints nanoseconds for each agent and tick: the best of several runs, taken in turns.

const Goblin := preload("goblin.gd")
const PlainTree := preload("plain_tree.gd")

const AGENTS := 1000
const TICKS := 200
const WARM_UP := 40
const DELTA := 1.0 / 64.0
const RUNS := 5
const CHECKSUM := "daad97613e577c63"

var _behavior: TickwoodBehavior = load("res://goblin.tw")
var _is_right := true


func _initialize() -> void:
	await process_frame
	var plain := INF
	var tickwood := INF
	for _run in RUNS:
		plain = minf(plain, _time(_give_plain_trees))
		tickwood = minf(tickwood, _time(_give_agents))
	print("plain GDScript tree: %.0f ns" % plain)
	print("Tickwood:            %.0f ns, %.2f times the speed" % [tickwood, plain / tickwood])
	print("checksums: ", CHECKSUM if _is_right else "WRONG")
	quit(0 if _is_right else 1)


## Like `_give_agents`, it returns the function that ticks them all.
func _give_plain_trees(goblins: Array[Goblin]) -> Callable:
	var trees: Array[PlainTree.Task] = []
	for goblin in goblins:
		trees.append(PlainTree.build())
		goblin.add_child(trees[-1])
	return func() -> void:
		for index in AGENTS:
			trees[index].tick(goblins[index], DELTA)


func _give_agents(goblins: Array[Goblin]) -> Callable:
	var agents: Array[TickwoodAgent] = []
	for goblin in goblins:
		var agent := TickwoodAgent.new()
		agent.behavior = _behavior
		agent.update_mode = TickwoodAgent.UPDATE_MANUAL
		goblin.add_child(agent)
		agents.append(agent)
	return func() -> void:
		for index in AGENTS:
			agents[index].tick(DELTA)


func _time(give_trees: Callable) -> float:
	var level := Node.new()
	root.add_child(level)
	var goblins: Array[Goblin] = []
	for index in AGENTS:
		goblins.append(Goblin.new(index))
		level.add_child(goblins[-1])
	var tick_all: Callable = give_trees.call(goblins)
	var microseconds := 0
	for tick in TICKS:
		for goblin in goblins:
			goblin.step_world()
		var start := Time.get_ticks_usec()
		tick_all.call()
		if tick >= WARM_UP:
			microseconds += Time.get_ticks_usec() - start
	_is_right = _is_right and _checksum(goblins) == CHECKSUM
	level.free()
	return microseconds * 1000.0 / ((TICKS - WARM_UP) * AGENTS)


func _checksum(goblins: Array[Goblin]) -> String:
	var sum := (0xCBF29CE4 << 32) | 0x84222325
	for goblin in goblins:
		for field: int in [goblin.rng, goblin.acc, goblin.flags, 0, goblin.dist, goblin.cool, 0, 0]:
			sum = (sum ^ field) * 0x100000001B3
	return String.num_uint64(sum, 16)
