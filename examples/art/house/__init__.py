"""The house example's models: a hanok in its garden, and a pine for the hills."""
