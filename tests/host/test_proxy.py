"""The usual proxy variables."""

import asyncio
import socket
from base64 import b64encode
from contextlib import suppress
from types import SimpleNamespace

import pytest

from bot.host.environment import load_settings
from tests.loopback import BotProcess
from tests.loopback.process import PELMAN

LOGIN = "ann:s3cret"


async def copy(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


@pytest.fixture
async def proxy(server):
    """Passes every connection that has `LOGIN` to the loopback Discord, and notes its request."""
    requests = []

    async def serve(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        requests.append(head.decode().partition(" HTTP/")[0])
        if b"Proxy-Authorization: Basic " + b64encode(LOGIN.encode()) not in head:
            writer.write(b"HTTP/1.1 407 Log in\r\nContent-Length: 0\r\n\r\n")
            writer.close()
            return
        answers, onward = await asyncio.open_connection("127.0.0.1", server.port)
        onward.write(head)
        await asyncio.gather(copy(reader, onward), copy(answers, writer))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as listener:
        port = listener.sockets[0].getsockname()[1]
        yield SimpleNamespace(address=f"127.0.0.1:{port}", requests=requests)


@pytest.fixture
def closed():
    """An address that refuses every connection, so that only the proxy leads to Discord."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unused.getsockname()[1]}"


def pelman_with(server, folder, command, **variables):
    variables = {"no_proxy": "", "NO_PROXY": "", **variables}
    settings = (f"{name}={value}" for name, value in variables.items())
    return BotProcess(server, folder, command=("env", *settings, PELMAN, command))


async def test_a_game_is_played_through_the_proxy(server, solo, tmp_path, proxy, closed):
    async with pelman_with(
        server,
        tmp_path,
        "run",
        http_proxy=f"http://{LOGIN}@{proxy.address}",
        PELMAN_API_URL=f"http://{closed}/api/v10",
        PELMAN_GATEWAY_URL=f"ws://{closed}/gateway",
    ) as bot:
        await bot.start()
        await solo.deal()
        await solo.flip("A1")
    assert any("/gateway?" in request for request in proxy.requests)
    assert "s3cret" not in bot.output


@pytest.mark.parametrize(
    ("address", "message"),
    [
        (
            "http://ann:s3cret-old@{proxy}",
            "through the proxy at {proxy} (the proxy answered with 407)",
        ),
        ("http://ann:s3cret@{closed}", "through the proxy at {closed} ("),
        ("socks5://ann:s3cret@{proxy}", "SOCKS does not work"),
        ("http://ann:s3cret", "a proxy that Pelman cannot use"),
    ],
)
async def test_a_proxy_that_does_not_work_is_named(
    server, tmp_path, proxy, closed, address, message
):
    names = {"proxy": proxy.address, "closed": closed}
    variables = {
        "https_proxy": address.format(**names),
        "PELMAN_API_URL": f"https://{closed}/api/v10",
    }
    async with pelman_with(server, tmp_path, "doctor", **variables) as doctor:
        doctor.spawn()
        assert await doctor.wait() == 1
    assert message.format(**names) in doctor.output
    assert "s3cret" not in doctor.output
    assert proxy.requests == ([f"CONNECT {closed}"] if "407" in message else [])


@pytest.mark.parametrize(
    ("in_file", "environ", "expected"),
    [
        ("", {"HTTPS_PROXY": "http://a:1"}, "http://a:1"),
        ("", {"https_proxy": "a:1", "HTTPS_PROXY": "http://b:2"}, "http://a:1"),
        ("", {"ALL_PROXY": "http://a:1", "HTTP_PROXY": "http://b:2"}, "http://a:1"),
        ("", {"HTTP_PROXY": "http://a:1", "HTTPS_PROXY": ""}, None),
        ("https_proxy=http://a:1", {}, "http://a:1"),
        ("HTTPS_PROXY=http://a:1", {"HTTPS_PROXY": "http://b:2"}, "http://b:2"),
        ("HTTPS_PROXY=http://a:1", {"no_proxy": "localhost, .discord.com"}, None),
        ("NO_PROXY=*", {"HTTPS_PROXY": "http://a:1"}, None),
        ("NO_PROXY=cord.com", {"HTTPS_PROXY": "http://a:1"}, "http://a:1"),
    ],
)
def test_the_variables_are_read_as_other_programs_read_them(tmp_path, in_file, environ, expected):
    (file := tmp_path / ".env").write_text(in_file)
    assert load_settings(environ, file).proxy == expected
