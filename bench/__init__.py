"""Benchmarks. Every module here but `harness` is one, run as `python -m bench.NAME`."""
