"""What counts, and how results add up: values only, with no I/O and no clock."""
