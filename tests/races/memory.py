"""A player who knows only the cards that they have been shown."""


class Player:
    """Plays perfectly, but for a chance of `forgets` that a tap ignores what they know."""

    def __init__(self, rng, forgets=0.0):
        self.rng, self.forgets, self.known = rng, forgets, {}

    def see(self, label, card):
        self.known[label] = card

    def choose(self, face_down, open_card=None):
        """`open_card` is the label and the card that this turn began with."""
        if self.rng.random() < self.forgets:
            return self.rng.choice(face_down)
        seen = [label for label in face_down if label in self.known]
        cards = [self.known[label] for label in seen]
        if open_card:
            wanted = [label for label in seen if self.known[label] == open_card[1]]
        else:
            wanted = [label for label in seen if cards.count(self.known[label]) == 2]
        return self.rng.choice(wanted or [label for label in face_down if label not in seen])
