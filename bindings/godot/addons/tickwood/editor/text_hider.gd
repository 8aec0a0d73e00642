@tool
extends EditorInspectorPlugin
## A file is edited in the tab. In the Inspector, one click on "revert" would empty it.


func _can_handle(object: Object) -> bool:
	var behavior := object as TickwoodBehavior
	return behavior != null and behavior.resource_path.ends_with(".tw")


func _parse_property(
	_object: Object,
	_type: Variant.Type,
	property: String,
	_hint: PropertyHint,
	_hint_string: String,
	_usage: int,
	_wide: bool
) -> bool:
	return property == "text"
