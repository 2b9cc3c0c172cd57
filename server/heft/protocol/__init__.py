"""Every message, answer and effect that passes between a table and the referee."""
