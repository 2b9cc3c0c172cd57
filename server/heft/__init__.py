"""Heft plays three house rules for Foundry VTT."""

__version__ = "0.2.0"

# HEFT on a telephone's keys, and below the range that systems hand out to clients.
DEFAULT_PORT = 4338
