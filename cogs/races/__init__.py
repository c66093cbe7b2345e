"""`/pelman race`, `/pelman daily`, and the private boards on which both are played."""
