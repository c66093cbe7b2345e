"""Draws a replay straight from views."""

from bot.render.themes import Theme
from bot.standings.pictures.replay import chosen_steps, replay_parts
from bot.standings.pictures.result import Line, ResultPicture

RESULT = ResultPicture(
    ["Ada"], "8 – 0", [Line("Ada", [0, 8], 1), Line("Bo", [0, 0], 2)], "", "", seed=1
)


def draw_replay(views, theme=Theme.CLASSIC, names=("Ada", "Bo")):
    steps = chosen_steps({step: view.news.event for step, view in enumerate(views)})
    shown = [views[step] for step in sorted(steps)]
    return b"".join(replay_parts(shown, names, RESULT, theme))
