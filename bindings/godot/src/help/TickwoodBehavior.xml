<?xml version="1.0" encoding="UTF-8" ?>
<class name="TickwoodBehavior" inherits="Resource">
	<brief_description>A [code].tw[/code] file of behavior trees and state machines.</brief_description>
	<description>Give it to a [TickwoodAgent]. A file with mistakes loads too, and its errors are printed when an agent needs it.</description>
	<methods>
		<method name="check">
			<return type="PackedStringArray" />
			<param index="0" name="actor_script" type="Script" />
			<description>Returns its errors for an actor with this script, or with none for [code]null[/code]. Each begins with its file, line and column.</description>
		</method>
	</methods>
	<members>
		<member name="text" type="String" setter="set_text" getter="get_text" default="&quot;&quot;">Setting it reloads the agents that run or use it. If it has errors, they are printed and the old behavior stays.</member>
	</members>
</class>
