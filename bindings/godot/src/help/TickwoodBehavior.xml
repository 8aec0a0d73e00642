<class name="TickwoodBehavior"></class>
