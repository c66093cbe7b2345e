"""What a request to Discord can raise."""

import aiohttp
import discord

# discord.py does not wrap a dropped connection in an exception of its own.
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
