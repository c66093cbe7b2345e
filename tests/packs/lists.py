"""A moderator's steps with word lists and emoji."""

from tests.club import text_of

SPANISH = (
    ("dog", "perro"), ("cat", "gato"), ("house", "casa"), ("water", "agua"), ("bread", "pan"),
    ("sun", "sol"), ("moon", "luna"), ("book", "libro"), ("tree", "árbol"), ("milk", "leche"),
    ("door", "puerta"), ("red", "rojo"), ("night", "noche"), ("hand", "mano"),
)  # fmt: skip


def as_text(pairs):
    return "\n".join("\t".join(pair) for pair in pairs)


async def upload(club, name="spanish", pairs=SPANISH, *, member=None, **options):
    options.setdefault("file", ("list.txt", as_text(pairs).encode()))
    member = member or club.mod
    return await member.slash(club.channel, "pelman-admin add-pack", name=name, **options)


async def press(club, shown, label):
    return await club.mod.click(shown.response, label=label)


async def add(club, name="spanish", pairs=SPANISH, label="Save"):
    assert "Saved" in text_of(await press(club, await upload(club, name, pairs), label))


async def admin(club, command, name="spanish"):
    return await club.mod.slash(club.channel, f"pelman-admin {command}", name=name)


async def remove(club, name="spanish"):
    return await press(club, await admin(club, "remove-pack", name), "Remove")


async def add_emoji(club, count):
    emoji = [club.guild.create_emoji(f"face_{n}", animated=n % 2 == 0) for n in range(count)]
    await club.env.settle()
    return emoji
