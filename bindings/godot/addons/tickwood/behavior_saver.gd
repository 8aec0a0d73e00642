@tool
class_name TickwoodBehaviorSaver
extends ResourceFormatSaver
## Lets [ResourceSaver] write a [TickwoodBehavior] as a [code].tw[/code] file. Godot finds it by
## itself.


func _recognize(resource: Resource) -> bool:
	return resource is TickwoodBehavior


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return PackedStringArray(["tw"] if _recognize(resource) else [])


func _save(resource: Resource, path: String, _flags: int) -> Error:
	# Written beside its place first, so that a full disk leaves the old file whole.
	var draft := path + ".tmp"
	var file := FileAccess.open(draft, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	var bytes := (resource as TickwoodBehavior).text.to_utf8_buffer()
	file.store_buffer(bytes)
	file.close()
	if FileAccess.get_size(draft) != bytes.size():
		DirAccess.remove_absolute(draft)
		return ERR_FILE_CANT_WRITE
	return DirAccess.rename_absolute(draft, path)
