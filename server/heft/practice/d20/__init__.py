"""The two d20 practice tables. They differ only in their raw shapes: pf1.py and d35e.py."""
