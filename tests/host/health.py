"""Reads the pages on the bot's health port."""

import asyncio

import aiohttp


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as answer:
        return answer.status, await answer.text()


async def health_becomes(port, *expected):
    async with asyncio.timeout(20):
        while await get(port, "/healthz") != expected:
            await asyncio.sleep(0.05)
