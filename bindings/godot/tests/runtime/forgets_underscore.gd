class_name ForgetsUnderscore
extends TickwoodAction


func tick(_delta: float) -> Status:
	return RUNNING
