from tests.club import controls_of, labels_of, text_of

SHOW = {"mode": "show", "pack": "mini"}


def answer(club):
    return club.dealt()[1].puzzle.answers[0]


async def test_a_right_answer_wins_a_point_for_each_pair_left(club):
    await club.deal(**SHOW)
    solver, right = club.mover(), answer(club)
    assert "only straight after taking a pair" in await club.say(solver, "solve", answer=right)
    await club.match()
    await club.match()
    await club.restart()
    assert right.lower() not in repr([r.json for r in club.env.http_requests]).lower()
    form = await club.press(solver, "solve")
    assert (
        text_of(await solver.submit_modal(form, {"answer": f" {right.upper()}!"})) == "That's it!"
    )
    assert right in club.board().content
    assert f"{solver.name} **8**" in club.board().content
    await club.wait(6)
    assert club.over()


async def test_a_wrong_answer_passes_the_turn_and_is_not_kept(club):
    await club.deal(**SHOW)
    solver = club.mover()
    await club.match()
    other = club.bo if solver is club.ada else club.ada
    assert "isn't your turn" in await club.say(other, "solve", answer=answer(club))
    assert await club.say(solver, "solve", answer="xylophone") == "That isn't it."
    assert club.mover() is other
    assert "xylophone" not in club.board().content + repr(club.sql("SELECT * FROM actions"))


async def test_flipping_on_gives_up_the_try(club):
    await club.deal(**SHOW)
    solver = club.mover()
    await club.match()
    await solver.send(club.channel, club.face_down()[0])
    assert "only straight after" in await club.say(solver, "solve", answer=answer(club))


async def test_a_cleared_table_gives_everyone_one_last_try_for_a_point(club):
    await club.deal(club.ada, club.bo, club.cy, **SHOW)
    for _ in range(8):
        await club.match()
    assert "one last try" in club.board().content
    assert "Pass" in labels_of(club.board())
    first = club.mover()
    await club.wait(2)
    await club.press(first, "pass")
    second = club.mover()
    await club.wait(60)
    third = club.mover()
    assert len({first.id, second.id, third.id}) == 3
    await club.say(third, "solve", answer=answer(club))
    assert f"{third.name} **1**" in club.board().content


async def test_alt_text_describes_more_as_more_is_uncovered(club):
    await club.deal(**SHOW)
    before = club.alt().split(". ", 2)[2]
    for _ in range(8):
        await club.match()
    await club.wait(6)
    assert club.alt().split(". ", 2)[2] != before


async def test_there_is_nothing_to_solve_in_a_classic_game(club):
    await club.deal()
    assert "no rebus" in await club.say(club.mover(), "solve", answer="x")


async def test_the_pieces_just_won_are_uncovered_in_time_to_be_used(club):
    await club.deal(reveal_seconds=60, **SHOW)
    await club.match()
    await club.wait(2)
    assert club.alt().startswith("Face up: none.")
    assert "**Solve** for 7 points" in club.board().content


async def test_no_reminder_replaces_the_board_while_its_form_is_open(club):
    await club.deal(**SHOW)
    solver, right = club.mover(), answer(club)
    await club.match()
    await club.wait(14)
    form = await club.press(solver, "solve")
    await club.wait(8)
    assert text_of(await solver.submit_modal(form, {"answer": right})) == "That's it!"


async def test_each_opening_of_a_form_has_its_own_id(club):
    await club.deal(**SHOW)
    await club.match()
    first, second = [(await club.press(club.mover(), "solve")).modal for _ in range(2)]
    assert first["custom_id"] != second["custom_id"]


async def test_pass_waits_until_the_last_pair_has_come_down(club):
    await club.deal(**SHOW)
    for _ in range(8):
        await club.match()
    for seconds, disabled in (1.9, True), (0.1, False):
        await club.wait(seconds)
        [button] = (each for each in controls_of(club.board()) if each.label == "Pass")
        assert button.disabled is disabled


async def test_a_vote_does_not_let_the_reminder_replace_a_board_whose_form_is_open(club):
    await club.deal(club.ada, club.bo, club.cy, **SHOW)
    solver = club.mover()
    await club.match()
    board = club.board()
    await club.press(solver, "solve")
    await club.say(club.bo if solver is club.ada else club.ada, "stop")
    await club.wait(40)
    assert club.board().id == board.id


async def test_a_double_tap_on_pass_gets_no_message(club):
    await club.deal(**SHOW)
    for _ in range(8):
        await club.match()
    await club.wait(2)
    mover = club.mover()
    async with club.together():
        taps = [await club.press(mover, "pass") for _ in range(2)]
    assert club.mover() is not mover and not any(tap.response.ephemeral for tap in taps)
