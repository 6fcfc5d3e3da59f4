"""Everything pygame. It draws a session and hands it input."""
