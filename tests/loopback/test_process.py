import json
import signal
import sys

import pytest

from tests.loopback import BotProcess, tiny_bot, until


async def test_a_bot_is_killed_in_mid_request_and_started_again(server, channel, ann, tmp_path):
    async with BotProcess(server, tmp_path, command=[sys.executable, tiny_bot.__file__]) as bot:
        await bot.start()
        hold = server.faults.hold("send")
        ann.type(channel, "ping")
        request = await hold.reached()
        assert await bot.kill() == -signal.SIGKILL
        hold.drop()
        await until(lambda: request.status == 0 and not server.gateway.shards)
        assert channel.bot_messages == []

        await bot.start()
        ann.type(channel, "ping")
        await until(lambda: channel.bot_messages)
        assert await bot.stop() == -signal.SIGTERM
        assert bot.output.count("logging in") == 2


async def test_settings_lead_only_to_the_server_and_the_directory(server, tmp_path, monkeypatch):
    monkeypatch.setenv("PELMAN_SHARD_COUNT", "9")
    script = "import json, os; print(json.dumps({**os.environ, 'cwd': os.getcwd()}))"
    changes = {"PELMAN_API_URL": None, "PELMAN_MIN_REVEAL_SECONDS": None}
    async with BotProcess(server, tmp_path, changes, command=[sys.executable, "-c", script]) as bot:
        bot.spawn()
        assert await bot.wait() == 0
    seen = json.loads(bot.output)
    settings = {name: seen[name] for name in seen if name.startswith(("PELMAN_", "DISCORD_"))}
    assert settings == server.environment | {"PELMAN_DATABASE": str(bot.database)}
    assert seen["cwd"] == str(bot.database.parent) == str(tmp_path.resolve())


async def test_a_failed_start_says_why(server, tmp_path):
    command = [sys.executable, "-c", "raise SystemExit('no database')"]
    async with BotProcess(server, tmp_path, command=command) as bot:
        with pytest.raises(RuntimeError, match="exited with 1:\nno database"):
            await bot.start()
