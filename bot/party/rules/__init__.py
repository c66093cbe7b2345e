"""The rules of a party: immutable values, with no I/O and no clock."""
