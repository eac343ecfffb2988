"""A bounded load test on loopback: `python -m copilot_serve.benchmark`."""
