"""The connection to Discord: its rate limit, heartbeat, shards and network errors."""
