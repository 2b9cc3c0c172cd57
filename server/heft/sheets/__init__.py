"""Reads what game systems and people write, and gives the rules their inputs."""
