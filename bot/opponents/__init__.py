"""Computer players. They are given public views, and know nothing else of the cards."""

from bot.opponents.choice import choose
from bot.opponents.memory import Memory
from bot.opponents.solo import perfect_turns

__all__ = ["Memory", "choose", "perfect_turns"]
