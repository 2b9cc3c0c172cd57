"""The games that Heft referees. Each has one folder, and `registry` lists them."""
