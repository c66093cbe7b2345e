"""`/pelman-admin export` on a slow line, and while the bot stops."""

import os
import signal

from tests.loopback.model import bits
from tests.wire.sitting import until


async def exporting(table):
    """Starts an export, and returns it once its first upload is on the way."""
    await table.deal()
    await table.finish()
    upload = table.faults.hold(where=lambda request: request.uploads)
    admin = table.people[0]
    admin.user.permissions |= bits("manage_guild")
    asked = admin.slash(table.channel, "pelman-admin export")
    await upload.reached()
    return asked, upload


async def test_it_is_answered_before_its_upload(table):
    asked, upload = await exporting(table)
    assert asked.callback
    upload.release()
    await until(lambda: asked.reply.attachments)
    assert asked.reply.ephemeral


async def test_a_stop_ends_it_and_tells_the_admin(table):
    asked, _ = await exporting(table)
    os.kill(table.bot.pid, signal.SIGTERM)
    assert await table.bot.wait() == 0
    assert "the export is not complete" in asked.reply.text
    assert "WARNING" not in table.bot.output
