"""Pathfinder and D&D 3.5: a routine of attacks, from its facts to its effects."""
