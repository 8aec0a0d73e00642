extends Node
## Runs a behavior with stand-ins that answer as a script says. It writes a class for each action,
## and a method of the actor for each condition and query.

const Declarations := preload("declarations.gd")

const ZEROS := {
	"bool": false,
	"int": 0,
	"float": 0.0,
	"duration": 0.0,
	"text": "",
	"vec2": Vector2.ZERO,
	"vec3": Vector3.ZERO,
	"entity": null,
}

const ACTION := """extends TickwoodAction
{variables}
var _verb := "resume"
func _start() -> void: _verb = "start"
func _tick(_delta: float) -> Status:
	var verb := _verb
	_verb = "resume"
	return actor.get_parent().answer(verb, "{name}")
func _halt(_reason: Halt) -> void: actor.get_parent().answer("halt", "{name}")
"""
const CONDITION := """
func {name}({parameters}) -> bool: return get_parent().answer("check", "{name}") == Tickwood.SUCCESS
"""
const QUERY := """
func {name}({parameters}) -> Variant: return get_parent().query("{name}")
"""

var _agent := TickwoodAgent.new()
var _declared: Declarations
var _script: Dictionary
var _classes: Array[GDScript] = []
var _log: Array[String] = []
var _tick := 0


## False if the behavior is refused.
func begin(path: String, script_path: String) -> bool:
	_script = JSON.parse_string(FileAccess.get_file_as_string(script_path))
	_declared = Declarations.new(path)
	_announce(_declared.of_kind("action").map(_write_class))
	var actor := Node.new()
	actor.set_script(_write_actor())
	add_child(actor)
	_agent.update_mode = TickwoodAgent.UPDATE_MANUAL
	_agent.seed = 0
	actor.add_child(_agent)
	var behavior: TickwoodBehavior = load(path)
	if behavior == null:
		return false
	_agent.behavior = behavior
	var actor_script: Script = actor.get_script()
	return behavior.check(actor_script).is_empty()


## Runs one tick, and tells what happened in it.
func step() -> Dictionary:
	var assignments: Dictionary = _entry("set", str(_tick), {})
	for variable: String in assignments:
		var type: String = _declared.find("var", variable)["type"]
		_agent.set_variable(variable, _from_json(assignments[variable], type))
	for event: Variant in _entry("events", str(_tick), []):
		_send(event)
	_log = []
	var milliseconds: float = _script.get("dt_ms", 100.0)
	var status := _agent.tick(milliseconds / 1000.0)
	var variables := {}
	for variable in _declared.of_kind("var"):
		var variable_name: String = variable["name"]
		var type: String = variable["type"]
		variables[variable_name] = _to_json(_agent.get_variable(variable_name), type)
	_tick += 1
	return {"tick": _tick - 1, "status": "FSR"[status], "log": _log.duplicate(), "vars": variables}


func answer(verb: String, leaf: String) -> Tickwood.Status:
	_log.append(verb + " " + leaf)
	var letters: String = _entry("leaves", leaf, "S")
	return "FSR".find(letters[mini(_tick, letters.length() - 1)]) as Tickwood.Status


func query(leaf: String) -> Variant:
	var answers: Array = _entry("queries", leaf, [null])
	var type: String = _declared.find("query", leaf)["type"]
	return _from_json(answers[mini(_tick, answers.size() - 1)], type)


func _entry(table: String, key: String, otherwise: Variant) -> Variant:
	var entries: Dictionary = _script.get(table, {})
	return entries.get(key, otherwise)


func _send(event: Variant) -> void:
	if event is String:
		_agent.send(str(event))
		return
	var given: Dictionary = event
	var event_name: String = given["name"]
	given.erase("name")
	var values: Dictionary = given["fields"] if given.get("fields") is Dictionary else given
	var types: Dictionary = _declared.find("event", event_name)["parameters"]
	for field: String in values:
		values[field] = _from_json(values[field], str(types[field]))
	_agent.send(event_name, values)


## Gives its entry for Godot's list of classes.
func _write_class(action: Dictionary) -> Dictionary:
	var variables := ""
	var types: Dictionary = action["parameters"]
	for parameter: String in types:
		variables += "var %s: %s\n" % [parameter, _in_gdscript(str(types[parameter]))]
	var script := _compile(ACTION.format({"name": action["name"], "variables": variables}))
	script.take_over_path("res://conformance/%s.gd" % action["name"])
	_classes.append(script)
	var entry := {"class": action["name"], "base": "TickwoodAction", "path": script.resource_path}
	return entry.merged({"language": "GDScript", "is_abstract": false, "is_tool": false})


## A mod's pack brings its list of classes along. An import would take seconds for each case.
func _announce(classes: Array) -> void:
	var folder := DirAccess.create_temp("tickwood")
	var list_path := folder.get_current_dir().path_join("classes.cfg")
	var pack_path := folder.get_current_dir().path_join("classes.pck")
	var list := ConfigFile.new()
	list.set_value("", "list", classes)
	list.save(list_path)
	var pack := PCKPacker.new()
	pack.pck_start(pack_path)
	pack.add_file("res://.godot/global_script_class_cache.cfg", list_path)
	pack.flush()
	ProjectSettings.load_resource_pack(pack_path)


func _write_actor() -> GDScript:
	var text := "extends Node\n"
	for leaf in _declared.of_kind("condition") + _declared.of_kind("query"):
		var types: Dictionary = leaf["parameters"]
		var parameters := ", ".join(types.keys().map(func(it: String) -> String: return "_" + it))
		var template := QUERY if leaf["kind"] == "query" else CONDITION
		text += template.format({"name": leaf["name"], "parameters": parameters})
	return _compile(text)


func _compile(text: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = text
	script.reload()
	return script


func _in_gdscript(type: String) -> String:
	if type.begins_with("["):
		return "Array[%s]" % _in_gdscript(_item(type))
	return "Object" if type == "entity" else type_string(typeof(ZEROS.get(type, "")))


func _item(list_type: String) -> String:
	return list_type.trim_prefix("[").trim_suffix("]")


## Null gives what a variable of this type starts at.
func _from_json(value: Variant, type: String) -> Variant:
	if type.begins_with("["):
		var items: Array = [] if value == null else value
		return items.map(_from_json.bind(_item(type)))
	if value == null:
		return ZEROS.get(type, _declared.first_members.get(type, "none"))
	match type:
		"int", "entity":
			value = type_convert(value, TYPE_INT)
		"duration":
			value /= 1000.0
		"vec2", "vec3":
			var parts := PackedFloat64Array(type_convert(value, TYPE_ARRAY) as Array)
			value = Vector2(parts[0], parts[1])
			if type == "vec3":
				value = Vector3(parts[0], parts[1], parts[2])
	return value


func _to_json(value: Variant, type: String) -> Variant:
	if type.begins_with("["):
		var items: Array = value
		return items.map(_to_json.bind(_item(type)))
	match type:
		"duration":
			var seconds: float = value
			return roundf(seconds * 1e9) / 1e6
		"vec2":
			return [value[0], value[1]]
		"vec3":
			return [value[0], value[1], value[2]]
	return value
