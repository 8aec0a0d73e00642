extends Node
## The goblin workload's data and leaves. Its numbers are 32 bits wide, and wrap.

const MASK := 0xFFFFFFFF

var rng := 0
var acc := 0
var flags := 0
var dist := 0
var cool := 0


func _init(index: int) -> void:
	var x := ((index + 1) * 0x9E3779B1) & MASK
	x ^= x >> 16
	x = (x * 0x85EBCA6B) & MASK
	rng = (x ^ (x >> 13)) | 1
	flags = _next()
	dist = _next() & 31


func step_world() -> void:
	var drawn := _next()
	if cool > 0:
		cool -= 1
	if drawn & 31 == 0:
		flags ^= 1
		dist = (drawn >> 8) & 31


func in_range() -> bool:
	return flags & 1 != 0 and dist <= 2


func on_cooldown() -> bool:
	return cool > 0


func has_target() -> bool:
	return flags & 1 != 0


func attack() -> void:
	cool = 12
	acc = (acc * 31 + 1) & MASK


func move_toward() -> Tickwood.Status:
	acc = (acc * 31 + 2) & MASK
	if dist > 2:
		dist -= 1
		return Tickwood.RUNNING
	return Tickwood.SUCCESS


func idle() -> void:
	acc = (acc * 31 + 3) & MASK


func _next() -> int:
	rng ^= (rng << 13) & MASK
	rng ^= rng >> 17
	rng ^= (rng << 5) & MASK
	return rng
