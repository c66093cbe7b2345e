"""Which of the bot's connections Discord uses for a server."""


def shard_of(guild_id: int, shard_count: int | None) -> int:
    return (guild_id >> 22) % (shard_count or 1)
