"""The page. All of it but `browser` is plain Python: taps in, HTML out."""
