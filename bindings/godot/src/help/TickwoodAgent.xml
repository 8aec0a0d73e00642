<?xml version="1.0" encoding="UTF-8" ?>
<class name="TickwoodAgent" inherits="Node">
	<brief_description>Gives its parent, the actor, a behavior.</brief_description>
	<description>Each typed method of the actor's script is a node of the behavior: [code]func sees_player() -&gt; bool[/code] is the condition [code]SeesPlayer[/code]. A method that returns nothing or a [enum Tickwood.Status] is an action, and may [code]await[/code]. Any other is a query. For nodes that many actors share, extend [TickwoodAction], [TickwoodCondition] or [TickwoodQuery]. The actor's signals are events. Leaving the scene halts what runs.</description>
	<methods>
		<method name="connect_event">
			<return type="void" />
			<param index="0" name="source" type="Signal" />
			<param index="1" name="event" type="StringName" default="&amp;&quot;&quot;" />
			<description>Sends [param event] at each emission of [param source], with the signal's values. By default the event has the signal's name.</description>
		</method>
		<method name="disconnect_event">
			<return type="void" />
			<param index="0" name="source" type="Signal" />
			<description>Stops sending events for [param source].</description>
		</method>
		<method name="get_states" qualifiers="const">
			<return type="PackedStringArray" />
			<description>Returns the current states, outermost first.</description>
		</method>
		<method name="get_variable">
			<return type="Variant" />
			<param index="0" name="name" type="StringName" />
			<description>Returns a variable of the behavior.</description>
		</method>
		<method name="halt">
			<return type="void" />
			<description>Halts whatever is running. The next tick starts the behavior afresh, with its variables as they are.</description>
		</method>
		<method name="is_in_state" qualifiers="const">
			<return type="bool" />
			<param index="0" name="state" type="StringName" />
			<description>Returns whether one of its machines is in this state.</description>
		</method>
		<method name="reset">
			<return type="void" />
			<description>Halts the agent, and makes it as it was when new.</description>
		</method>
		<method name="restore">
			<return type="int" enum="Error" />
			<param index="0" name="bytes" type="PackedByteArray" />
			<description>Halts what runs, and goes on from a [method save]. Call it once the nodes that it refers to are in the scene.</description>
		</method>
		<method name="save">
			<return type="PackedByteArray" />
			<description>Returns the agent in mid-action, for [method restore]. Nodes are saved as paths from the actor.</description>
		</method>
		<method name="send" qualifiers="vararg">
			<return type="void" />
			<param index="0" name="event" type="StringName" />
			<description>Sends an event for the next tick. The values of its fields follow in order, or by name in one [Dictionary].</description>
		</method>
		<method name="set_variable">
			<return type="void" />
			<param index="0" name="name" type="StringName" />
			<param index="1" name="value" type="Variant" />
			<description>Sets a variable of the behavior. Before the agent is first in the scene, this sets its starting value.</description>
		</method>
		<method name="tick">
			<return type="int" enum="Tickwood.Status" />
			<param index="0" name="delta" type="float" />
			<description>Advances the agent's clock by [param delta] seconds, and ticks its behavior.</description>
		</method>
	</methods>
	<members>
		<member name="behavior" type="TickwoodBehavior" setter="set_behavior" getter="get_behavior">What it runs. Setting another halts the agent and starts it afresh.</member>
		<member name="seed" type="int" setter="set_seed" getter="get_seed" default="-1">Starts its random numbers. Below zero, it is drawn with [method @GlobalScope.randi].</member>
		<member name="update_mode" type="int" enum="TickwoodAgent.UpdateMode" setter="set_update_mode" getter="get_update_mode" default="0">When it ticks.</member>
	</members>
	<signals>
		<signal name="state_entered">
			<param index="0" name="state" type="StringName" />
			<description>A machine has entered this state. Like all of the agent's signals, it is emitted after the tick.</description>
		</signal>
		<signal name="state_exited">
			<param index="0" name="state" type="StringName" />
			<description>A machine has left this state.</description>
		</signal>
		<signal name="finished">
			<param index="0" name="status" type="int" enum="Tickwood.Status" />
			<description>The behavior has succeeded or failed. It starts again in the next tick.</description>
		</signal>
		<signal name="faulted">
			<param index="0" name="message" type="String" />
			<description>A node has failed by a script error, a freed node or a bad value. Each message is printed only once.</description>
		</signal>
		<signal name="reloaded">
			<param index="0" name="report" type="String" />
			<description>The agent has moved on to an edited behavior. The report says what was kept and dropped.</description>
		</signal>
	</signals>
	<constants>
		<constant name="UPDATE_PHYSICS" value="0" enum="UpdateMode">In each physics frame, after its actor.</constant>
		<constant name="UPDATE_IDLE" value="1" enum="UpdateMode">In each drawn frame, after its actor.</constant>
		<constant name="UPDATE_MANUAL" value="2" enum="UpdateMode">Only when [method tick] is called.</constant>
	</constants>
</class>
