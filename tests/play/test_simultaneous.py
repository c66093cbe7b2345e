"""Things that arrive together, or too late, have one outcome."""

from tests.club import control, text_of


def stored(club):
    return [action for (action,) in club.sql("SELECT action FROM actions WHERE step > 1")]


async def test_moves_that_arrive_together_are_taken_in_order(club):
    await club.deal()
    mover, (first, second) = club.mover(), club.pair(matching=False)
    async with club.together():
        for typed in (first, second, "d13"):
            await mover.send(club.channel, typed)
    assert club.alt().startswith(f"Face up: {first} ")
    assert len(stored(club)) == 2
    assert "isn't your turn" in club.said()[-1].content


async def test_a_double_click_flips_once(club):
    await club.deal(club.ada)  # alone, the turn would still be hers for the second click
    first, second = club.pair(matching=False)
    await club.ada.send(club.channel, first)
    await club.ada.click(club.board(), label=second[0])
    async with club.together():
        for _ in range(2):
            await club.ada.click(club.board(), label=second[1:])
    assert len(stored(club)) == 2


async def test_double_clicks_in_the_lobby_count_once(club):
    await club.lobby(club.ada)
    panel = (await club.press(club.ada, "options")).response
    async with club.together():
        for _ in range(2):
            await club.ada.click(panel, label="Add computer")
        for member, action in [(club.bo, "join"), (club.ada, "deal")]:
            for _ in range(2):
                await club.press(member, action)
        late = await club.press(club.bo, "leave")
    assert "already been dealt" in text_of(late)
    assert club.sql("SELECT count(*) FROM seats") == [(3,)]
    assert len(club.boards()) == 1


async def test_two_starts_open_one_table(club):
    async with club.together():
        results = [await m.slash(club.channel, "pelman start") for m in (club.ada, club.bo)]
    assert ["already open" in text_of(result) for result in results] == [False, True]
    assert len(club.boards()) == 1


async def test_a_flip_at_the_deadline_is_a_move_or_a_time_out_but_not_both(club):
    await club.deal()
    mover = club.mover()
    await club.wait(59)
    async with club.together():
        await mover.send(club.channel, " ".join(club.pair(matching=False)))
        club.env.backend.advance_clock(1)
    assert len(stored(club)) == 1
    assert club.mover() is not mover


async def test_a_control_from_an_earlier_table_changes_nothing(club):
    await club.deal(pack="mini")
    panel = (await club.press(club.ada, "more")).response
    await club.play_out()
    summary = club.board()
    await club.deal(club.ada)
    before = stored(club)
    assert "out of date" in text_of(await club.ada.click(panel, label="Leave the game"))
    rematch = await club.bo.click(summary, custom_id=control(summary, "rematch"))
    assert "already on here" in text_of(rematch)
    assert stored(club) == before
