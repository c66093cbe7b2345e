"""Running the bot as a process: its settings, locks, logs, health and backups."""
