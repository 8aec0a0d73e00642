@abstract class_name WingAction
extends TickwoodAction
