extends Control
## Says how many ants have each job, and how the colony fares.

@export var meadow: Meadow


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Art.PANEL)
	var start := Vector2(16, 23)
	for job: Ant.Job in Ant.Job.values():
		var count := meadow.ants.filter(func(ant: Ant) -> bool: return ant.job == job).size()
		var job_name: String = Ant.Job.find_key(job)
		Art.disc(self, start + Vector2(4, -4.5), 4, Ant.COLORS[job])
		Art.write(self, start + Vector2(13, 0), "%d %s" % [count, job_name.to_lower()], 12)
		start.x += 98
	var totals := "Crumbs stored: %d      Ants eaten: %d      Spiders driven off: %d"
	totals %= [meadow.crumbs_stored, meadow.ants_eaten, meadow.spiders_beaten]
	Art.write(self, Vector2(16, 45), totals, 13, Color(Art.PAPER, 0.65))
