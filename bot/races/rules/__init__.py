"""The rules of races: values only, with no I/O and no clock."""
