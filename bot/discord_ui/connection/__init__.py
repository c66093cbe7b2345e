"""The connection to Discord: its rate limit, heartbeat, clock and network errors."""
