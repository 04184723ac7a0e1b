"""The art and the level of the platformer, Lanterns."""
