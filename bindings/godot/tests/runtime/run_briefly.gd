extends SceneTree
## A game of one agent and one tick. With a pack after `--`, its behavior is `res://mod/a.tw`.


func _initialize() -> void:
	var agent := TickwoodAgent.new()
	agent.behavior = TickwoodBehavior.new()
	agent.behavior.text = "tree T { hold }"
	for pack in OS.get_cmdline_user_args():
		ProjectSettings.load_resource_pack(pack)
		agent.behavior = load("res://mod/a.tw")
	root.add_child(agent)
	print("answer: ", agent.tick(0.0))
	quit()
