"""Practice tables: worlds that Heft plays by itself, with no Foundry."""
