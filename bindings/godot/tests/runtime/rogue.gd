extends Node2D
## An actor with much that behaviors cannot use.

signal done
signal success
signal failure
signal robbed(purse: Dictionary, coins: int)

enum Gait { WALK = 1, STROLL = 1 }

const MOST := 4

var health := 3


func pace() -> Gait:
	return Gait.STROLL


func loot() -> Array:
	return []
