"""A world as a round robot meets it: where the body fits, and which places hold there."""
