class_name AwaitGo
extends TickwoodAction

const Puppet := preload("puppet.gd")


func _start() -> void:
	var puppet := actor as Puppet
	puppet.trail.append("waits")
	await puppet.go
	puppet.trail.append("goes")
