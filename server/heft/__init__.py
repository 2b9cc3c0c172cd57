"""Heft plays three house rules for Foundry VTT."""

__version__ = "0.1.0"
