"""Opening a table, taking seats and choosing options."""
