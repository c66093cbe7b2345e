"""A small Discord on 127.0.0.1, with real sockets, rate limits and injected faults.

    async with Loopback() as server, BotProcess(server, tmp_path) as bot:
        channel = server.world.add_channel(server.world.add_guild())
        ann = server.person("Ann")
        await bot.start()
        await ann.slash(channel, "pelman start", pack="mini").answered()
        lobby = await until(lambda: channel.message_with("Deal"))

        hold = server.faults.hold("edit", channel=channel, after=True)
        ann.click(lobby, "Deal")
        await hold.reached()  # Discord has the edit, and the bot has not heard so.
        await bot.kill()
        hold.release()

| To                                                     | Use              | In           |
|--------------------------------------------------------|------------------|--------------|
| Start the server, or have it refuse connections        | `Loopback`       | `server.py`  |
| Add, delete, archive, kick, take permissions away      | `server.world`   | `world.py`   |
| Type, run a command, click, fill in a form             | `server.person`  | `people.py`  |
| Read channels, messages and answers to interactions    | their attributes | `model.py`   |
| Make requests fail, stall or lose their connection     | `server.faults`  | `faults.py`  |
| Delay requests, answers and events                     | `server.network` | `network.py` |
| Change or lift rate limits                             | `server.limits`  | `limits.py`  |
| Drop, silence or refuse the gateway                    | `server.gateway` | `gateway.py` |
| Read, count or await requests                          | `server.log`     | `log.py`     |
| Run, stop and kill `pelman run`                        | `BotProcess`     | `process.py` |

Faults and the log know routes by the short names in `routes.py`, such as "send" and "edit".
Times are `time.monotonic()`. The server runs on the caller's event loop: do not block that.

Its behaviour follows Discord's documentation and has not been compared with Discord itself.
Direct messages, reactions, forums and downloading attachments are left out.
"""

from tests.loopback.limits import Limits, Rate
from tests.loopback.log import Request
from tests.loopback.model import Attachment, Channel, Guild, Interaction, Message
from tests.loopback.people import Person
from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback
from tests.loopback.waiting import until

__all__ = [
    "Attachment",
    "BotProcess",
    "Channel",
    "Guild",
    "Interaction",
    "Limits",
    "Loopback",
    "Message",
    "Person",
    "Rate",
    "Request",
    "until",
]
