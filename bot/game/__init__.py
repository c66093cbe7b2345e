"""The rules of Pelmanism: immutable values, no I/O, no clock, standard library only."""
