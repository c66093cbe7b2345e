"""Random values for a command's options and a form's fields. Most are valid, and some are not."""

STRING, INTEGER, BOOLEAN, USER = 3, 4, 5, 6

TEXTS = (
    *("a1", "b2 b3", "A1 A1", "z99", "all", "none", "default", "mini", "animals", "true", "4"),
    *("pack: mini", "turn_seconds: 10", "@everyone", "<@1>", "**`|", "'; DROP TABLE games; --"),
    *("犬", "🐶", "-1", "1e99", "x" * 90),
)
WORD_LIST = "dog = perro\ncat = gato\n🐟 = pez\nbird = pájaro\nhorse = caballo"
FORM_TEXTS = (WORD_LIST, WORD_LIST, "####\n####\n####\n####", "#.#\n.#.", "a = b\na = c", *TEXTS)


def options_for(rng, command, people):
    """Every required option of a synced command, and one or two of the others."""
    options = command.get("options", [])
    values = {
        option["name"]: _value(rng, option, people)
        for option in options
        if option.get("required") or rng.random() < min(0.5, 1.5 / len(options))
    }
    return {name: value for name, value in values.items() if value is not None}


def form_text(rng, field):
    if field.get("value") and rng.random() < 0.3:
        return field["value"]
    text = WORD_LIST if field.get("style") == 2 and rng.random() < 0.5 else rng.choice(FORM_TEXTS)
    return text[: field.get("max_length") or 4000]


def _value(rng, option, people):
    """None for a kind of option that the loopback Discord does not have, such as a file."""
    if choices := option.get("choices"):
        return rng.choice(choices)["value"]
    if option["type"] == INTEGER:
        least, most = option.get("min_value", 0), option.get("max_value", 100)
        return rng.choice((least, least, most, rng.randint(least, most)))
    if option["type"] == BOOLEAN:
        return rng.random() < 0.5
    if option["type"] == USER:
        return rng.choice(people)
    if option["type"] == STRING:
        return rng.choice(TEXTS)[: option.get("max_length") or 6000]
    return None
