"""`/pelman tournament` and its buttons."""
