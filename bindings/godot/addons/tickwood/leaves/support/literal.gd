extends RefCounted
## Reads a text as a value of Godot's, since a node of a behavior has no parameter for any type.
## A slot is a property or a parameter, as [method Object.get_property_list] describes it.


## The value as a list of one, or an empty list if the text does not suit the slot.
static func parse(text: String, slot: Dictionary, holder: Object, actor: Node) -> Array:
	var type: Variant.Type = slot["type"]
	var value: Variant = null
	match type:
		TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH:
			value = type_convert(text, type)
		TYPE_INT:
			var members := _members(slot, holder)
			value = text.to_int() if text.is_valid_int() else members.get(_plain(text))
		TYPE_FLOAT:
			if text.is_valid_float():
				value = text.to_float()
		TYPE_COLOR:
			var unknown := Color(-1, -1, -1)
			var named := Color.from_string(text, unknown)
			value = str_to_var(text) if named == unknown else named
		TYPE_OBJECT:
			if text == "null":
				return [null]
			value = _object(text, actor)
		TYPE_NIL:
			value = str_to_var(text)
			return [text if value == null and text != "null" else value]
		_:
			value = str_to_var(text)
	return [value] if typeof(value) == type else []


static func describe(slot: Dictionary, holder: Object) -> String:
	var type: Variant.Type = slot["type"]
	var members := _members(slot, holder)
	if type == TYPE_OBJECT:
		return "the path of a node or a resource"
	if not members.is_empty():
		return "one of %s" % ", ".join(members.keys())
	return "a value of type %s" % type_string(type)


static func _object(path: String, actor: Node) -> Variant:
	if ResourceLoader.exists(path):
		return load(path)
	if actor.has_node(path):
		return actor.get_node(path)
	return null


## The members of the slot's enum, by their plain names.
static func _members(slot: Dictionary, holder: Object) -> Dictionary[String, int]:
	var members: Dictionary[String, int] = {}
	if slot["type"] == TYPE_INT and slot.get("hint") == PROPERTY_HINT_ENUM:
		# The hint is "A,B,C" or "A:1,B:4".
		var number := -1
		for choice in str(slot["hint_string"]).split(","):
			number = choice.get_slice(":", 1).to_int() if choice.contains(":") else number + 1
			members[_plain(choice.get_slice(":", 0))] = number
		return members
	var enum_name := str(slot.get("class_name", "")).get_extension()
	if enum_name and holder.get(enum_name) is Dictionary:
		var declared: Dictionary = holder.get(enum_name)
		for member: String in declared:
			members[_plain(member)] = declared[member]
	return members


## One spelling for a script's `VERY_ANGRY` and the Inspector's "Very Angry".
static func _plain(member: String) -> String:
	return member.to_upper().replace(" ", "_")
