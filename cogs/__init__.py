"""The Discord interface: commands, buttons, typed moves and the board message."""
