"""Speed and memory of the installed `pelman run`, as a separate process on real sockets.

It plays against the tests' loopback Discord on the same machine. The figures therefore include the
gateway, SQLite, drawing and the upload, but neither TLS nor the way to Discord and back. Unless a
module says otherwise, Discord's limits and the bot's pacing are lifted, and there is no minimum
reveal.

A flip is one typed message, of one card or two. Memory is the resident set, in millions of bytes.
Tables are classic 52-card games for two, twenty moves in, with tidying and pings on and turns of
ten minutes. Each module's docstring gives the method of its rows.
"""
