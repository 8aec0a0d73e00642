extends "res://suite.gd"
## A suite with one puppet.

const Puppet := preload("puppet.gd")

var puppet := Puppet.new()
var agent: TickwoodAgent
## What the agent's signals have told.
var heard: Array[String] = []


func _ready() -> void:
	puppet.name = "Puppet"
	add_child(puppet)


func run(text: String) -> void:
	agent = spawn(text, puppet)
	agent.state_entered.connect(func(state: StringName) -> void: heard.append("+" + state))
	agent.state_exited.connect(func(state: StringName) -> void: heard.append("-" + state))
	agent.faulted.connect(func(message: String) -> void: heard.append(message))


## Ticks once for each letter, and checks that the answers are Success, Failure and Running.
func ticks(letters: String) -> void:
	var answers := ""
	for _letter in letters:
		answers += "FSR"[agent.tick(0.5)]
	same(answers, letters)


func add_named(node: Node, node_name: String) -> Node:
	node.name = node_name
	return add(node)
