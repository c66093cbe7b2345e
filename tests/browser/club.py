from tests.club import Club


class DemoClub(Club):
    """Plays in the demo's #general without the page, which is much faster.

    `demo.wait(0)` then brings the page up to date.
    """

    def __init__(self, demo):
        server = demo.site.server
        self.env, self.path = demo.env, demo.env.bot.settings.database
        self.guild, self.channel = server.guild, server.channels[-1]
        self.members = {member.id: member for member in server.members}
        self.mod, self.ada, self.bo, self.cy = server.members[:4]
