<class name="Tickwood"></class>
