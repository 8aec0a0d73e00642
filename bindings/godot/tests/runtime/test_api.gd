extends "res://suite.gd"
## Holds the addon to its released API: each line of the list must still be true.
## At a release, `TICKWOOD_RELEASE=1 tests/run test_api` adds what is new.

const LIST := "res://runtime/released/api.txt"
const NATIVE: Array[String] = ["Tickwood", "TickwoodAgent", "TickwoodBehavior"]


func test_all_released_members_are_there() -> void:
	var today := _members()
	for line in FileAccess.get_file_as_string(LIST).split("\n", false):
		check(line in today, "this is gone or has changed: " + line)
	if problems.is_empty() and OS.has_environment("TICKWOOD_RELEASE"):
		FileAccess.open(LIST, FileAccess.WRITE).store_line("\n".join(today))


func _members() -> PackedStringArray:
	var lines := PackedStringArray()
	for native in NATIVE:
		lines += _native_members(native)
	for global in ProjectSettings.get_global_class_list():
		var path: String = global["path"]
		if path.begins_with("res://addons/tickwood/") and not path.ends_with("_saver.gd"):
			lines += _script_members(load(path) as Script)
	lines.sort()
	return lines


func _native_members(type: String) -> PackedStringArray:
	var lines := PackedStringArray()
	for method in ClassDB.class_get_method_list(type, true):
		lines.append("%s func %s" % [type, _signature(method)])
	for event in ClassDB.class_get_signal_list(type, true):
		lines.append("%s signal %s" % [type, _signature(event)])
	for property in ClassDB.class_get_property_list(type, true):
		lines.append("%s var %s" % [type, _typed(property)])
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		var number := ClassDB.class_get_integer_constant(type, constant)
		lines.append("%s const %s = %d" % [type, constant, number])
	return lines


## A leaf's variables are its parameters, so their order and their defaults count too.
func _script_members(script: Script) -> PackedStringArray:
	var type := script.get_global_name()
	var lines := PackedStringArray()
	var sample: Object = null if script.is_abstract() else script.call("new")
	for method in script.get_script_method_list():
		var is_result: bool = method["name"] == "_query" and method["return"]["type"] != TYPE_NIL
		if script.is_abstract() or is_result or _is_public(method):
			lines.append("%s func %s" % [type, _signature(method)])
	for event in script.get_script_signal_list():
		lines.append("%s signal %s" % [type, _signature(event)])
	var variables := script.get_script_property_list().filter(_is_public)
	for place in variables.size():
		var variable: Dictionary = variables[place]
		if variable["name"] in ["actor", "agent"] and sample is not Node and type != "TickwoodLeaf":
			continue
		var initial: Variant = sample.get(str(variable["name"])) if sample != null else null
		var order := "" if sample is Node else " #%d" % place
		lines.append("%s var%s %s = %s" % [type, order, _typed(variable), var_to_str(initial)])
	if sample is Node:
		var constants := script.get_script_constant_map()
		for constant: String in constants:
			lines.append("%s const %s = %s" % [type, constant, constants[constant]])
		sample.free()
	return lines


func _is_public(member: Dictionary) -> bool:
	var member_name: String = member["name"]
	return member_name.is_valid_ascii_identifier() and not member_name.begins_with("_")


func _signature(method: Dictionary) -> String:
	var parameters: Array = method["args"]
	var defaults: Array = method["default_args"]
	var result: Dictionary = method["return"]
	var text := "%s(%s) -> %s" % [method["name"], ", ".join(parameters.map(_type)), _type(result)]
	return text if defaults.is_empty() else "%s, defaults %s" % [text, defaults]


func _typed(member: Dictionary) -> String:
	return "%s: %s" % [member["name"], _type(member)]


func _type(member: Dictionary) -> String:
	var number: int = member["type"]
	return member["class_name"] if member["class_name"] else type_string(number)
