"""Property tests try the same examples on every run. `--hypothesis-profile=thorough` searches afresh."""

from hypothesis import HealthCheck, settings

untimed = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow], database=None)
settings.register_profile("quick", untimed, derandomize=True, max_examples=60)
settings.register_profile("thorough", untimed, derandomize=False, max_examples=2000)
settings.load_profile("quick")
