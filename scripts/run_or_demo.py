"""`make run`: the bot if there is a token, and otherwise how to get one, then the demo."""

from bot.cli import app
from bot.host.environment import load_settings, require_token
from bot.host.problems import Problem


def command():
    try:
        settings = load_settings()
    except Problem:
        return "run"  # which reports it
    try:
        require_token(settings)
    except Problem as problem:
        print(f"{problem}\nUntil then, here is the demo.\n", flush=True)
        return "demo"
    return "run"


if __name__ == "__main__":
    app([command()], prog_name="pelman")
