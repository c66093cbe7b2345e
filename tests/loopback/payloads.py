"""The model as Discord writes it in JSON."""

from tests.loopback.model import EVERYONE, Attachment, Channel, Guild, Json, Message, User

LONG_AGO = "2024-01-01T00:00:00+00:00"


def user(who: User) -> Json:
    return {
        "id": str(who.id),
        "username": who.name,
        "global_name": None if who.bot else who.name,
        "discriminator": "0",
        "avatar": None,
        "bot": who.bot,
    }


def member(who: User, home: Guild) -> Json:
    return {
        "user": user(who),
        "roles": [str(home.bot_role_id)] if who.bot else [],
        "joined_at": LONG_AGO,
        "deaf": False,
        "mute": False,
        "flags": 0,
    }


def channel(place: Channel, bot: User) -> Json:
    common = {"id": str(place.id), "guild_id": str(place.guild.id), "name": place.name}
    if place.parent is None:
        overwrite = {"id": str(bot.id), "type": 1, "allow": "0", "deny": str(place.denied)}
        return common | {
            "type": 0,
            "position": 0,
            "permission_overwrites": [overwrite] if place.denied else [],
        }
    return common | {
        "type": 11,
        "parent_id": str(place.parent.id),
        "owner_id": str(bot.id),
        "message_count": len(place.by_id),
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": LONG_AGO,
        },
    }


def role(role_id: int, name: str, permissions: int, position: int) -> Json:
    return {
        "id": str(role_id),
        "name": name,
        "permissions": str(permissions),
        "position": position,
        "colors": {"primary_color": 0},
    }


def guild(home: Guild, bot: User) -> Json:
    places = home.channels.values()
    return {
        "id": str(home.id),
        "name": home.name,
        "owner_id": "1",
        "preferred_locale": home.locale,
        "member_count": 2,
        "roles": [
            role(home.id, "@everyone", EVERYONE, 0),
            role(home.bot_role_id, bot.name, home.bot_permissions, 1),
        ],
        "members": [member(bot, home)],
        "channels": [channel(place, bot) for place in places if not place.parent],
        "threads": [channel(place, bot) for place in places if place.parent and not place.archived],
    }


def attachment(file: Attachment) -> Json:
    return {
        "id": str(file.id),
        "filename": file.filename,
        "description": file.description,
        "size": file.size,
        "url": file.url,
        "proxy_url": file.url,
    }


def message(post: Message, *, nested: bool = False) -> Json:
    data = {
        "id": str(post.id),
        "channel_id": str(post.channel.id),
        "type": 19 if post.reply_to else 0,
        "author": user(post.author),
        "content": post.content,
        "timestamp": LONG_AGO,  # Libraries read the time from the id.
        "edited_timestamp": post.edited_timestamp,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [user(who) for who in post.pings],
        "mention_roles": [],
        "attachments": [attachment(file) for file in post.attachments],
        "embeds": post.embeds,
        "components": post.components,
        "flags": post.flags,
    }
    if post.interaction:
        data["interaction_metadata"] = post.interaction
        data["webhook_id"] = data["application_id"] = str(post.author.id)
    if target := post.reply_to:
        data["message_reference"] = {
            "message_id": str(target.id),
            "channel_id": str(target.channel.id),
            "guild_id": str(target.channel.guild.id),
        }
        if not nested:
            data["referenced_message"] = None if target.deleted else message(target, nested=True)
    return data


def needs_content_intent(post: Message, bot: User) -> bool:
    """Whether the text is hidden from a bot without the Message Content intent."""
    if post.author is bot or bot.mention in post.content:
        return False
    target = post.reply_to
    return not (target and target.author is bot and bot in post.pings and not target.interaction)


def blanked(data: Json) -> Json:
    return data | {"content": "", "attachments": [], "embeds": [], "components": []}
