"""Members who do anything that the bot offers, while it is killed and Discord refuses it.

| File         | Has                                                    |
|--------------|--------------------------------------------------------|
| `members.py` | What members do                                        |
| `values.py`  | What they type into options and forms                  |
| `mishaps.py` | What Discord and moderators do to the bot              |
| `audit.py`   | The checks at the end                                  |
| `run.py`     | The run itself                                         |
"""
