"""Exact odds, worked out by the rule functions of live play. Imports only the rules."""
