"""Pathfinder 1e on the stand-in: sheets to store, and clicks to make on a page."""
