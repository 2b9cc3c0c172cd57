"""The rules and their odds from a script: JSON lines in, answers out, nothing stored."""
