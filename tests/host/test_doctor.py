import re

from bot.host import doctor
from bot.settings import Settings
from bot.store.schema import prepare


def verdicts(output):
    """Without the warning about SQLite, which depends on the machine."""
    lines = re.findall(r"(?m)^(\w+) +(\w+)", output)
    return {subject: verdict for verdict, subject in lines}


async def test_all_is_well_and_nothing_is_made_or_spent(server, bot, pelman):
    status, output = await pelman("doctor")
    assert status == 0
    subjects = ["database", "assets", "token", "intent", "logins", "invite"]
    assert verdicts(output) == dict.fromkeys(subjects, "ok")
    assert f"client_id={server.application.id}" in output
    assert not bot.database.exists()
    assert server.gateway.attempts == 0


async def test_an_intent_that_is_off_is_only_a_warning(server, bot, pelman):
    prepare(bot.database)
    server.application.flags = 0
    status, output = await pelman("doctor")
    assert (status, verdicts(output)["intent"]) == (0, "warn")
    assert "Privileged Gateway Intents" in output
    assert f"{bot.database} is sound.\n" in output


async def test_one_failure_does_not_hide_another(bot, pelman):
    bot.database.write_text("not a database " * 100)
    status, output = await pelman("doctor", DISCORD_TOKEN="not.the.token")
    assert status == 1
    assert verdicts(output) == {"database": "FAIL", "assets": "ok", "token": "FAIL"}


async def test_missing_assets_and_a_blocked_folder_are_found(tmp_path, monkeypatch):
    monkeypatch.setattr(doctor, "files", lambda _: tmp_path)
    (tmp_path / "file").touch()
    findings = []
    await doctor.examine(Settings(database=tmp_path / "file" / "x.db"), findings.append)
    database, assets, *_, token = findings
    assert {database.verdict, assets.verdict, token.verdict} == {"FAIL"}
    assert f"Cannot write to {tmp_path / 'file'}" in database.text
    assert ".png" in assets.text


async def test_it_does_not_wait_for_the_network(server, pelman):
    server.go_down()
    status, output = await pelman("doctor")
    assert status == 1
    assert re.search(f"FAIL.*Cannot reach 127.0.0.1:{server.port} .*PELMAN_API_URL", output)
