extends "puppet_suite.gd"

var _folder := DirAccess.create_temp("tickwood")


func test_a_file_is_a_resource_with_its_dependencies() -> void:
	var path := "res://runtime/files/doorman.tw"
	Tickwood.update_manifests()
	agent = spawn_with(load(path) as TickwoodBehavior, puppet)
	ticks("S")
	same(puppet.trail, ["hello"])
	var needed := ["addons/tickwood/condition.gd", "addons/tickwood/leaf.gd"]
	needed += ["runtime/files/words.tw", "runtime/is_named.gd", "runtime/puppet.gd.tw"]
	same(ResourceLoader.get_dependencies(path), needed.map("res://".path_join))
	same(ResourceLoader.get_dependencies("res://runtime/puppet.gd.tw"), ["res://runtime/puppet.gd"])


func test_it_loads_on_a_thread() -> void:
	var path := _write("a.tw", "tree T { succeed }")
	ResourceLoader.load_threaded_request(path)
	agent = spawn_with(ResourceLoader.load_threaded_get(path) as TickwoodBehavior)
	ticks("S")


func test_it_loads_from_a_pack() -> void:
	var pack := PCKPacker.new()
	var pack_path := _folder.get_current_dir().path_join("mod.pck")
	pack.pck_start(pack_path)
	pack.add_file("res://mod/a.tw", _write("a.tw", 'use "../b.tw"\ntree T { B }'))
	pack.add_file("res://b.tw", _write("b.tw", "tree B { succeed }"))
	pack.flush()
	# A pack that is loaded stays, and changes how `res://` is listed, so this is another process.
	var output: Array[String] = []
	var arguments := ["--headless", "-s", "runtime/run_briefly.gd", "--", pack_path]
	OS.execute(OS.get_environment("GODOT"), arguments, output, true)
	check("answer: 1" in output[0] and "ERROR" not in output[0], output[0])


func test_saving_a_file_or_one_that_it_uses_reloads() -> void:
	_write("b.tw", "const step: int = 1")
	var text := 'use "b.tw"\nvar n: int\n'
	text += "tree T { parallel { Walk(99); repeat { set(n = n + step) } } }"
	agent = spawn_with(load(_write("a.tw", text)) as TickwoodBehavior, puppet)
	agent.reloaded.connect(func(report: String) -> void: heard.append(report))
	ticks("R")
	_write("b.tw", "const step: int = 10")
	check(await until(func() -> bool: return heard.size() == 1))
	ticks("R")
	same(agent.get_variable("n"), 11)
	_write("a.tw", "tree T { fail }")
	check(await until(func() -> bool: return heard.size() == 2))
	same(puppet.trail, [0.5, 0.5, ["halt walk", Tickwood.HALT_RELOAD]])
	ticks("F")


func test_an_error_has_its_file_and_line_and_the_old_behavior_stays() -> void:
	expect_errors(["a.tw:2:3: "])
	agent = spawn_with(load(_write("a.tw", "tree T { succeed }")) as TickwoodBehavior)
	_write("a.tw", "tree T {\n  sequnce { fail }\n}")
	check(await until(func() -> bool: return "sequnce" in agent.behavior.text))
	ticks("S")


func test_a_behavior_that_begins_broken_starts_when_it_is_mended() -> void:
	expect_errors(["a.tw:1:5: cannot read"])
	agent = spawn_with(load(_write("a.tw", 'use "b.tw"\ntree T { B }')) as TickwoodBehavior)
	ticks("FF")
	_write("b.tw", "tree B { succeed }")
	check(await until(func() -> bool: return agent.tick(0.0) == Tickwood.SUCCESS))


func test_the_text_of_a_used_resource_reloads_its_users() -> void:
	var used: TickwoodBehavior = load(_write("b.tw", "tree B { succeed }"))
	run("tree T { hold }")
	agent.behavior = load(_write("a.tw", 'use "b.tw"\ntree T { B }'))
	ticks("S")
	used.text = "tree B { fail }"
	ticks("F")


func test_a_players_behavior_uses_the_games_files_and_is_saved() -> void:
	run('use "res://runtime/files/words.tw"\ntree T { Note(greeting) }')
	ticks("S")
	var path := _folder.get_current_dir().path_join("mine.tw")
	same(ResourceSaver.save(agent.behavior, path), OK)
	same(FileAccess.get_file_as_string(path), agent.behavior.text)


func test_a_byte_order_mark_crlf_and_accents_read_as_usual() -> void:
	var path := _write("a.tw", '\ufefftree T {\r\n\tNote("héllo")\r\n}\r\n')
	agent = spawn_with(load(path) as TickwoodBehavior, puppet)
	ticks("S")
	same(puppet.trail, ["héllo"])


func test_the_manifest_on_disk_is_up_to_date_and_has_docs_and_defaults() -> void:
	var path := "res://runtime/puppet.gd.tw"
	same(Tickwood.update_manifests(), OK)
	var text := FileAccess.get_file_as_string(path)
	for line: String in [
		"enum Mood { CALM, ANGRY }",
		"event stomped(by: entity, force: float)",
		"// [Senses] Whether the door is open.\ncondition SeesDoor\n",
		"condition Within(distance: float = 10.0)",
		"\ninstant action Note(what: text)",
		"\naction Nap\n",
		"// Takes a step in each tick.\naction Walk(count: int = 3)",
		"query Route: [vec2]",
		"// [Tests] Counts its ticks.\naction CountUp(",
		"rest: duration = 500ms",
		"out total: int",
	]:
		check(line in text, line)
	check("Paint" not in text)


func _write(file: String, text: String) -> String:
	var path := _folder.get_current_dir().path_join(file)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path
