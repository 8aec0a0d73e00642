<?xml version="1.0" encoding="UTF-8" ?>
<class name="Tickwood" inherits="RefCounted">
	<brief_description>The constants and functions that all of Tickwood shares.</brief_description>
	<description>Leaf classes extend it, and so name its members without a prefix.</description>
	<methods>
		<method name="fail" qualifiers="static">
			<return type="void" />
			<param index="0" name="message" type="String" default="&quot;&quot;" />
			<description>Makes the leaf that is being called fail, whatever it returns. With a [param message] that is a fault: see [signal TickwoodAgent.faulted].</description>
		</method>
		<method name="get_link_address" qualifiers="static">
			<return type="String" />
			<description>Where the live link listens. It is empty before the first agent starts, and in a release build.</description>
		</method>
		<method name="update_manifests" qualifiers="static">
			<return type="int" enum="Error" />
			<description>Writes each [code]*.gd.tw[/code] that a behavior of the project uses, for the tools outside Godot.</description>
		</method>
	</methods>
	<constants>
		<constant name="FAILURE" value="0" enum="Status">It finished without doing its job.</constant>
		<constant name="SUCCESS" value="1" enum="Status">It finished and did its job.</constant>
		<constant name="RUNNING" value="2" enum="Status">It needs more ticks.</constant>
		<constant name="HALT_PREEMPTED" value="0" enum="Halt">An earlier branch took over.</constant>
		<constant name="HALT_GUARD_FAILED" value="1" enum="Halt">A guard above it turned false.</constant>
		<constant name="HALT_TIMEOUT" value="2" enum="Halt">A timeout above it ran out.</constant>
		<constant name="HALT_PARENT_FINISHED" value="3" enum="Halt">Its parent finished without it.</constant>
		<constant name="HALT_STATE_LEFT" value="4" enum="Halt">Its machine left the state.</constant>
		<constant name="HALT_RUN_ONCE" value="5" enum="Halt">It answered Running in a hook, a probe or a cleanup.</constant>
		<constant name="HALT_FAULT" value="6" enum="Halt">It had a fault, such as a script error or a freed node.</constant>
		<constant name="HALT_RELOAD" value="7" enum="Halt">The behavior was replaced by one without this node.</constant>
		<constant name="HALT_HOST" value="8" enum="Halt">The agent was halted, reset or restored, or left the scene.</constant>
		<constant name="HALT_SUSPENDED" value="9" enum="Halt">It was suspended, and starts again when that ends.</constant>
	</constants>
</class>
