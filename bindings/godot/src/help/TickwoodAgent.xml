<class name="TickwoodAgent"></class>
