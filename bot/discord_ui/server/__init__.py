"""What the bot does with a server as a whole: its channels, roles and scheduled jobs."""
