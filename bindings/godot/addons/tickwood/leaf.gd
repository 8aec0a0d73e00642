@abstract class_name TickwoodLeaf
extends Tickwood
## What [TickwoodAction], [TickwoodCondition] and [TickwoodQuery] share.
##
## A script that extends one of those and has a [code]class_name[/code] is a node of that name in
## every behavior. Its typed variables are the node's parameters, and their initial values the
## defaults. Begin a variable's name with [code]_[/code] to keep it private.
##
## A freed node in a parameter is a fault, unless the script has
## [code]const FREED_IS_NULL := true[/code].

## The parent of [member agent]: the node that has the behavior.
var actor: Node
## The agent that runs this leaf.
var agent: TickwoodAgent
