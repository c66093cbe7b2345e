"""The rules of a tournament: who sits where, what a round is worth, and who leads."""
