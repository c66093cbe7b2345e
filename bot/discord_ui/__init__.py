"""The parts of the Discord interface that the cogs share."""
