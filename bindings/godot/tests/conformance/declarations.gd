extends RefCounted
## Reads what a behavior's files declare, well enough to write GDScript for it.

const NAME := "[\\p{L}_][\\p{L}\\d_.]*"
const TYPE := "\\[?" + NAME + "\\]?"
const PARAMETERS := "(?:\\(((?:[^()]|\\([^()]*\\))*)\\))?"
const KINDS := "instant action|action|condition|query|event|shared var|var"

## Each is a dictionary of `kind`, `name`, `type`, and `parameters`, which has each one's type.
var items: Array[Dictionary] = []
## The first member of each enum.
var first_members := {}

var _read: Array[String] = []


func _init(path: String) -> void:
	_add_file(path)


func of_kind(kind: String) -> Array[Dictionary]:
	return items.filter(func(item: Dictionary) -> bool: return kind in item["kind"])


func find(kind: String, item_name: String) -> Dictionary:
	for item in of_kind(kind):
		if item["name"] == item_name:
			return item
	return {}


func _add_file(path: String) -> void:
	if path in _read or not FileAccess.file_exists(path):
		return
	_read.append(path)
	var text := FileAccess.get_file_as_string(path)
	for used in _matches('\\buse\\s+"([^"]*)"', text):
		_add_file(path.get_base_dir().path_join(used.get_string(1)).simplify_path())
	text = RegEx.create_from_string('"(?:[^"\\\\]|\\\\.)*"|//.*').sub(text, "", true)
	for declared in _matches("\\benum\\s+(%s)\\s*{\\s*(%s)" % [NAME, NAME], text):
		first_members[declared.get_string(1)] = declared.get_string(2)
	text = RegEx.create_from_string("{(?:[^{}]++|(?R))*}").sub(text, "", true)
	var pattern := "(?m)(?:^|;)\\s*(%s) +(%s)%s(?:: *(%s))?" % [KINDS, NAME, PARAMETERS, TYPE]
	for found in _matches(pattern, text):
		_add_item(found)


func _add_item(found: RegExMatch) -> void:
	var item := {"kind": found.get_string(1), "name": found.get_string(2)}
	item["type"] = found.get_string(4)
	item["parameters"] = {}
	for parameter in _matches("(out +)?(%s): *(%s)" % [NAME, TYPE], found.get_string(3)):
		var prefix := "out_" if parameter.get_string(1) else ""
		item["parameters"][prefix + parameter.get_string(2)] = parameter.get_string(3)
	if find(found.get_string(1), found.get_string(2)).is_empty():
		items.append(item)


func _matches(pattern: String, text: String) -> Array[RegExMatch]:
	return RegEx.create_from_string(pattern).search_all(text)
