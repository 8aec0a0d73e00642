extends RefCounted
## A property, method or signal that a leaf names: "visible" is the actor's own, and
## "Sprite:visible" that of the node at the path "Sprite". What is missing fails the leaf.

const Literal := preload("literal.gd")
const Space := preload("space.gd")

## Null if the path leads nowhere.
var node: Node
var name: String

var _actor: Node


func _init(actor: Node, path: String, from: Node = actor) -> void:
	_actor = actor
	var colon := path.find(":")
	name = path.substr(colon + 1)
	node = from.get_node_or_null(path.left(colon)) if colon > 0 else from
	if node == null:
		Tickwood.fail('there is no node at "%s" from %s' % [path.left(colon), Space.describe(from)])


func require_property() -> bool:
	if node == null:
		return false
	var is_part := name.contains(":")
	return _require("property", read() != null if is_part else name in node)


func require_number() -> bool:
	if not require_property():
		return false
	var type := typeof(read())
	if type != TYPE_INT and type != TYPE_FLOAT:
		Tickwood.fail("`%s` holds a value of type %s, and not a number" % [name, type_string(type)])
	return type == TYPE_INT or type == TYPE_FLOAT


func require_signal() -> bool:
	return node != null and _require("signal", node.has_signal(name))


func read() -> Variant:
	return node.get_indexed(name)


func write(value: Variant) -> void:
	node.set_indexed(name, value)
	# Godot passes over an object of the wrong class without a word.
	if value is Object and read() != value:
		Tickwood.fail("`%s` cannot hold a %s" % [name, (value as Object).get_class()])


## The value that a text stands for in this property, as a list of one. Empty if there is none.
func parse_value(text: String) -> Array:
	var current: Variant = read()
	var slot: Dictionary = {"name": name, "type": typeof(current)}
	# The list of properties is long, and only enums and what is null need it.
	if current == null or (current is int and not text.is_valid_int()):
		slot = _described(node.get_property_list(), slot)
	return _parse(text, slot)


func call_with(texts: PackedStringArray) -> void:
	if node != null and _require("method", node.has_method(name)):
		var values: Variant = _parse_arguments(texts, node.get_method_list())
		if values != null:
			node.callv(name, values as Array)


func emit_with(texts: PackedStringArray) -> void:
	if require_signal():
		var values: Variant = _parse_arguments(texts, node.get_signal_list())
		if values != null:
			Signal(node, name).emit.callv(values as Array)


func _require(kind: String, is_there: bool) -> bool:
	if not is_there:
		Tickwood.fail("%s has no %s `%s`" % [Space.describe(node), kind, name])
	return is_there


func _described(members: Array[Dictionary], otherwise: Dictionary) -> Dictionary:
	for member in members:
		if member["name"] == name:
			return member
	return otherwise


## The values for the parameters of a method or signal, or null.
func _parse_arguments(texts: PackedStringArray, members: Array[Dictionary]) -> Variant:
	var member := _described(members, {"args": [], "flags": METHOD_FLAG_VARARG})
	var slots: Array = member["args"]
	var defaults: Array = member.get("default_args", [])
	var takes_more: bool = member["flags"] & METHOD_FLAG_VARARG
	var fewest := slots.size() - defaults.size()
	if texts.size() < fewest or (texts.size() > slots.size() and not takes_more):
		var count := str(fewest) if defaults.is_empty() else "%d to %d" % [fewest, slots.size()]
		Tickwood.fail(
			"the number of arguments for `%s` is %s, not %d" % [name, count, texts.size()]
		)
		return null
	var values: Array = []
	for index in texts.size():
		var slot: Dictionary = slots[index] if index < slots.size() else {"type": TYPE_NIL}
		values.append_array(_parse(texts[index], slot))
		if values.size() == index:
			return null
	return values


func _parse(text: String, slot: Dictionary) -> Array:
	var value := Literal.parse(text, slot, node, _actor)
	if value.is_empty():
		var wanted := Literal.describe(slot, node)
		Tickwood.fail('`%s` needs %s, and "%s" is not one' % [slot["name"], wanted, text])
	return value
