extends Sprite2D
## An actor with something of each kind for the leaves to reach.

signal shouted(words: String, loudness: float)
signal rested

enum Mood { CALM, VERY_ANGRY = 4 }

@export var shown_mood: Mood = Mood.CALM

var mood: Mood = Mood.CALM
var anything: Variant
var friend: Node
var calls: Array = []


func hurt(amount: int, by: Node = null, feeling: Mood = Mood.CALM) -> void:
	calls.append([amount, by, feeling])


func nap() -> void:
	calls.append("asleep")
	await rested
	calls.append("awake")
