"""A running fight: its state, the commands that change it, and the journal that remembers them."""
