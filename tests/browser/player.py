"""Plays a game in the demo with perfect memory, from what the page shows."""

from tests.host.playing import best_turn, face_down, is_match, ranks_shown


class Player:
    """Plays picture boards of playing cards that match by rank."""

    def __init__(self, demo):
        self._demo = demo
        self._ranks = {}  # of the cards seen, by label
        self.face_up = {}
        self.on_table = []

    async def look(self):
        alt_text = await self._demo.board.locator("img").get_attribute("alt")
        self.face_up = ranks_shown(alt_text)
        self._ranks |= self.face_up
        self.on_table = face_down(alt_text) + ([] if is_match(self.face_up) else [*self.face_up])

    async def next_turn(self):
        """The two labels to flip next."""
        await self.look()
        return best_turn(self.on_table, self._ranks)

    async def over(self):
        return "Rematch" in await self._demo.buttons()
