"""Which time belongs to an event, and where that puts the event's start."""
