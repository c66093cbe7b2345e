"""Export, forgetting and retention, over every feature."""
