"""The pictures of the `pictures` pack. Stored games name them, so a name is never removed."""

PICTURES: tuple[str, ...] = (
    "apple", "banana", "grapes", "watermelon", "carrot", "pizza", "ice_cream", "mushroom",
    "dog", "cat", "frog", "pig", "panda", "penguin", "fish", "crab",
    "butterfly", "turtle", "elephant", "bee", "car", "rocket", "sailboat", "bicycle",
    "house", "tree", "cactus", "tulip", "sun", "snail", "rainbow", "snowman",
    "umbrella", "balloon", "gift", "football", "guitar", "key", "crown", "scissors",
)  # fmt: skip
