"""The real bot in a browser, on SimCord's imitation of Discord."""
