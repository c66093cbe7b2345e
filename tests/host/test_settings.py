import re
from pathlib import Path

import pytest

from bot.host.environment import NAMES, load_settings, require_token
from bot.host.problems import Problem
from bot.settings import Settings

TOKEN = "MTIz.Ab-c.d_ef"
PLAIN = f"DISCORD_TOKEN={TOKEN}\nPELMAN_MIN_REVEAL_SECONDS=2.5\n"


@pytest.fixture
def load(tmp_path):
    def load(content="", **environ):
        file = tmp_path / ".env"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(environ, file)

    return load


def test_settings_built_in_code_read_nothing(monkeypatch, tmp_path):
    (tmp_path / ".env").write_text(PLAIN)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PELMAN_HEALTH_PORT", "1234")
    settings = Settings(shard_count=1)
    assert (settings.min_reveal_seconds, settings.health_port) == (3, None)
    assert not settings.token.get_secret_value()


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.strip(),
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        PLAIN.encode("utf-16-be"),
        f"# réglages\n{PLAIN}".encode("cp1252"),
        PLAIN.replace("=", " = ").replace("\n", "  # note\n\n"),
        PLAIN.replace(TOKEN, f'" {TOKEN} "'),
        PLAIN.replace(TOKEN, f"'{TOKEN}'"),
        PLAIN.replace(TOKEN, f"“{TOKEN}”"),
        PLAIN.replace(TOKEN, f"Bot {TOKEN}"),
        PLAIN.replace(TOKEN, f'"bot  {TOKEN}"'),
        PLAIN.replace("DISCORD_TOKEN", "discord_token"),
        f"export {PLAIN}",
        f"$env:{PLAIN}",
        f"DISCORD_TOKEN=\n{PLAIN}PELMAN_HEALTH_PORT=\nPELMAN_SHARD_IDS= # none\n",
        f"{PLAIN}{PLAIN}COMPOSE_PROJECT_NAME=cards\n",
        f'OTHER_KEY="first\nDISCORD_TOKEN=\\"not ours\nlast"\n{PLAIN}"OTHER=x"\n',
        "# 設定\n".encode("cp932") + f"{PLAIN}OTHER=é\n".encode(),
    ],
)
def test_a_file_as_people_save_it(load, content):
    assert load(content) == Settings(token=TOKEN, min_reveal_seconds=2.5)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"\n\n{TOKEN}\n", "Line 3 .* is not NAME=value"),
        (f"DISCORD_TOKEN: {TOKEN}", "Line 1 .* is not NAME=value"),
        (f'DISCORD_TOKEN="{TOKEN}', "Line 1 .* quotes"),
        (f'# echo\n"DISCORD_TOKEN={TOKEN}" \r\n', "Line 2 .* is in quotes"),
        (f"set DISCORD_TOKEN={TOKEN}", "Line 1 .* is not NAME=value"),
        (f"“DISCORD_TOKEN={TOKEN}”", "Line 1 .* is in quotes"),
        (f"'DISCORD_TOKEN={TOKEN}'", "Line 1 .* quotes"),
        (f"{PLAIN}DISCORD_TOKEN_FILE=token.txt", "are both set"),
        (f"DISCORD_TOKEN_FILE={TOKEN}", "Cannot read the file that DISCORD_TOKEN_FILE names"),
        (f"DISCORD_TOKEN={TOKEN} x", "DISCORD_TOKEN has a space"),
        (f"{PLAIN}DISCORD_TOKEN=other", "DISCORD_TOKEN is set again on line 3"),
        (f"DISCORD_BOT_TOKEN={TOKEN}", "Did you mean DISCORD_TOKEN"),
        ("PELMAN_DATABSE=x.db", "line 1 .* Did you mean PELMAN_DATABASE"),
        ("PELMAN_COLOUR=red", "PELMAN_COLOUR.* is not a setting"),
        ("PELMAN_DATABASE=é.db".encode("cp1252"), "Save it as plain text in UTF-8"),
        (PLAIN.encode() + "A=b".encode("utf-16-le"), "Save it as plain text in UTF-8"),
        (
            'PELMAN_DATABASE="a.db\nPELMAN_LOG_LEVEL=INFO"',
            "PELMAN_DATABASE has a control character",
        ),
        ("PELMAN_DATABASE=~nobody-at-all/x.db", "PELMAN_DATABASE starts in an unknown home"),
        ("PELMAN_MIN_REVEAL_SECONDS=2,5", "must be a number such as"),
        ("PELMAN_MIN_REVEAL_SECONDS=-1", "PELMAN_MIN_REVEAL_SECONDS should be greater"),
        ("PELMAN_REQUESTS_PER_SECOND=inf", "PELMAN_REQUESTS_PER_SECOND should be a finite"),
        (f"PELMAN_HEALTH_PORT={TOKEN}", "PELMAN_HEALTH_PORT must be a whole number"),
        ("PELMAN_LOG_LEVEL=loud", "PELMAN_LOG_LEVEL should be 'DEBUG'"),
        ("PELMAN_API_URL=http://127.0.0.1:1", "PELMAN_API_URL .* end in /api/v10"),
        ("PELMAN_GATEWAY_URL=http://127.0.0.1:1", "PELMAN_GATEWAY_URL .* wss://"),
        ("PELMAN_SHARD_IDS=0", "needs PELMAN_SHARD_COUNT"),
        ("PELMAN_SHARD_IDS=1,2\nPELMAN_SHARD_COUNT=2", "from 0 to 1"),
        ("PELMAN_SHARD_IDS=3-1\nPELMAN_SHARD_COUNT=4", "must list shard numbers"),
    ],
)
def test_a_mistake_is_named_in_one_line_without_the_token(load, content, message):
    with pytest.raises(Problem, match=message) as raised:
        load(content)
    assert "\n" not in str(raised.value)
    assert TOKEN not in str(raised.value)


@pytest.mark.parametrize("ids", ["0,1,2,5", "[0, 1, 2, 5]", "5 0-2", "0 - 2; 5,", "0,0,1,2,5"])
def test_shard_ids(load, ids):
    assert load(PELMAN_SHARD_IDS=ids, PELMAN_SHARD_COUNT="8").shard_ids == [0, 1, 2, 5]


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize("path", [r"C:\new games\table.db", r"data\new.db", r"\\?\C:\a\b.db"])
def test_a_windows_path_keeps_its_backslashes(load, quote, path):
    assert load(f"PELMAN_DATABASE={quote}{path}{quote} # Ann's").database == Path(path)


def test_the_environment_wins_unless_it_is_empty(load):
    settings = load(PLAIN, DISCORD_TOKEN="", PELMAN_MIN_REVEAL_SECONDS='"0"', PELMAN_PORT="tcp://x")
    assert settings == Settings(token=TOKEN, min_reveal_seconds=0)
    assert TOKEN not in f"{settings} {settings!r} {settings.model_dump_json()}"


def test_a_misspelt_variable_is_not_ignored(load):
    with pytest.raises(Problem, match="Did you mean PELMAN_SHARD_IDS"):
        load(PELMAN_SHARD_ID="1")


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("PELMAN_DATABASE", "/data/pelman.db # scores", "PELMAN_DATABASE has a # comment"),
        ("PELMAN_DATABASE", '"pelman.db" # scores/games', "PELMAN_DATABASE has a # comment"),
        ("PELMAN_DATABASE", " # none", "PELMAN_DATABASE has a # comment"),
        ("PELMAN_HEALTH_HOST", "127.0.0.1\t#private", "PELMAN_HEALTH_HOST has a # comment"),
        ('"DISCORD_TOKEN', f'{TOKEN}"', "The line that sets DISCORD_TOKEN is in quotes"),
    ],
)
def test_a_comment_or_quotes_that_reach_the_environment_are_named(load, name, value, message):
    with pytest.raises(Problem, match=message):
        load(**{name: value})


def test_a_hash_may_be_part_of_a_path(load, tmp_path):
    (tmp_path / "bot #2").mkdir()
    for path in (f"{tmp_path}/bot #2/pelman.db", "no#2.db", '"bot #3.db"'):
        assert load(PELMAN_DATABASE=path).database == Path(path.strip('"'))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_token_file_in_the_environment_overrides_the_token_in_env(load, tmp_path, encoding):
    (secret := tmp_path / "secret").write_text(f"{TOKEN}\r\n", encoding)
    assert load("DISCORD_TOKEN=old", DISCORD_TOKEN_FILE=str(secret)) == Settings(token=TOKEN)


@pytest.mark.parametrize("content", ["\n", PLAIN])
def test_a_token_file_without_a_bare_token_is_refused(load, tmp_path, content):
    (secret := tmp_path / "secret").write_text(content)
    with pytest.raises(Problem, match="must hold the token and nothing else"):
        load(DISCORD_TOKEN_FILE=str(secret))


def test_a_file_that_notepad_renamed_is_pointed_out(tmp_path):
    (tmp_path / ".env.txt").write_text(PLAIN)
    with pytest.raises(Problem, match=r"Rename .*\.env\.txt"):
        require_token(load_settings({}, tmp_path / ".env"), tmp_path / ".env")


def test_the_example_and_the_manual_have_every_setting(load):
    root = Path(__file__).parents[2]
    example, manual = [
        (root / name).read_text("utf-8") for name in (".env.example", "docs/hosts/reference.md")
    ]
    assert load(example) == Settings()
    assert load(example.replace("#PELMAN", "PELMAN")).shard_ids == [0, 1]
    assert sorted(re.findall(r"(?m)^#?(\w+)=", example)) == sorted(NAMES)
    assert sorted(re.findall(r"(?m)^\| `([A-Z_]+)` \|", manual)) == sorted(NAMES)
