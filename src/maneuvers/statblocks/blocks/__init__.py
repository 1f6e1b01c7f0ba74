"""Published stat blocks. Imported only when a text looks like one, as its patterns are slow to compile."""
