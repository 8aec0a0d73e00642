extends "puppet_suite.gd"
## Drives the live link as a tool does, over a WebSocket.

const TEXT := "var n: int; tree T { sequence { set(n = n + 1); guard(n >= 999) { Walk(999) } } }"

var _socket := WebSocketPeer.new()
var _state := {}
var _replies := {}
var _last_id := 0
var _group := ""


func _exit_tree() -> void:
	_socket.close()


func test_a_client_lists_reads_and_writes_agents() -> void:
	await _connect("listed")
	var other := spawn_with(agent.behavior, Puppet.new())
	other.set_variable("n", -5)
	var page := await _ask({"type": "list", "group": _group, "limit": 9, "filter": "n < 0"})
	same(page["agents"][0]["agent"], _group + "/1")
	await _ask({"type": "set", "agent": _group + "/1", "variable": "n", "value": "42"})
	same(other.get_variable("n"), 42)
	var sources := await _ask({"type": "sources", "group": _group})
	same(sources["files"][0]["name"], "res://listed.tw")
	check("Whether the door is open." in sources["manifest"])


func test_a_breakpoint_pauses_the_tree_and_a_step_is_one_frame() -> void:
	await _connect("stopped")
	await _ask({"type": "watch", "agent": _group + "/0"})
	await _ask(
		{"type": "add_breakpoint", "group": _group, "on": "start", "place": {"named": "Walk"}}
	)
	agent.set_variable("n", 999)
	agent.update_mode = TickwoodAgent.UPDATE_PHYSICS
	check(await until(func() -> bool: return _poll() and _state["hit"] != null))
	check(get_tree().paused)
	same(puppet.steps, 1)
	await _ask({"type": "step", "ticks": 2})
	await frames(5)
	same(puppet.steps, 3)
	_socket.close()
	check(await until(func() -> bool: return _poll() and not get_tree().paused))


func test_a_push_reloads_and_a_bad_one_is_refused() -> void:
	await _connect("pushed")
	agent.set_variable("n", 999)
	ticks("R")
	var file := {"name": "res://pushed.tw", "text": "tree T { Nowhere }"}
	var refusal := await _ask({"type": "push", "group": _group, "files": [file]})
	same(refusal["code"], "bad-behavior")
	file["text"] = 'tree T { Note("pushed") }'
	await _ask({"type": "push", "group": _group, "files": [file]})
	ticks("S")
	same(puppet.trail, [0.5, ["halt walk", Tickwood.HALT_RELOAD], "pushed"])


func test_a_second_game_takes_another_port() -> void:
	run(TEXT)
	check(Tickwood.get_link_address().begins_with("127.0.0.1:"))
	var output: Array[String] = []
	OS.execute(OS.get_environment("GODOT"), ["--headless", "-s", "runtime/run_briefly.gd"], output)
	check("live link on 127.0.0.1:" in output[0], output[0])
	check(Tickwood.get_link_address() not in output[0], output[0])


func _connect(group: String) -> void:
	var behavior := TickwoodBehavior.new()
	behavior.text = TEXT
	behavior.resource_path = "res://%s.tw" % group
	agent = spawn_with(behavior, puppet)
	_group = group
	_socket.inbound_buffer_size = 1 << 22
	_socket.connect_to_url("ws://" + Tickwood.get_link_address())
	await until(
		func() -> bool: return _poll() and _socket.get_ready_state() == WebSocketPeer.STATE_OPEN
	)
	_socket.send_text('{"type": "hello", "version": 1}')
	await until(func() -> bool: return _poll() and not _state.is_empty())


## Gives the reply or the refusal.
func _ask(request: Dictionary) -> Dictionary:
	_last_id += 1
	request["id"] = _last_id
	_socket.send_text(JSON.stringify(request))
	check(await until(func() -> bool: return _poll() and _replies.has(_last_id)), str(request))
	return _replies.get(_last_id, {})


func _poll() -> bool:
	_socket.poll()
	while _socket.get_available_packet_count() > 0:
		var message: Dictionary = JSON.parse_string(_socket.get_packet().get_string_from_utf8())
		var type: String = message["type"]
		if type == "state":
			_state = message
		elif type in ["reply", "refusal"]:
			var id: int = message["id"]
			_replies[id] = message[type]
	return true
