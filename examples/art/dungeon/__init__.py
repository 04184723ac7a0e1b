"""The dungeon example's tiles, figures and level."""
