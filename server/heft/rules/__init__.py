"""The three rules as pure functions over frozen values. Imports nothing else of Heft."""
