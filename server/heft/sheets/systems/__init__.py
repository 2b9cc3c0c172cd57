"""One reader for each game system. `heft.games.registry` lists them."""
