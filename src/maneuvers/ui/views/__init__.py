"""The pieces that several screens draw: state in, HTML out. htpy escapes all text."""
