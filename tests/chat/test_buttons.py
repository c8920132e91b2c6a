"""Posted buttons live on, so each is tapped here by the very id that Discord holds. Never change an id."""

import re
from functools import wraps
from unittest.mock import patch

import pytest

from bot.chat.client import ROUTES
from bot.chat.dispatch import serve
from bot.chat.dispatch.routes import Routes
from bot.store import dailies
from bot.store.games import Games
from tests.support.boards import after
from tests.support.chat import button, enabled, in_turns, latest, options
from tests.support.lines import WINS
from tests.support.puzzles import lose_a_game

PINNED = set()


def pins(verbs):
    """The test fails unless the bot has answered each of these verbs, and without a refusal."""
    PINNED.update(verbs.split())

    def held_to_them(test):
        @wraps(test)
        async def watched(**fixtures):
            answered, answer = set(), serve._answer

            async def noting(request, name, *rest):
                if (outcome := await answer(request, name, *rest)) == "answered":
                    answered.add(name)
                return outcome

            with patch.object(serve, "_answer", noting):
                await test(**fixtures)
            assert answered >= set(verbs.split())

        return watched

    return held_to_them


def test_every_verb_is_pinned_here():
    assert ROUTES.verbs == PINNED


def test_a_verb_or_a_command_cannot_be_registered_twice():
    routes = Routes()
    routes.button("undo")(print)
    routes.command("undo", "Take back")(print)
    for again in (routes.button("undo"), routes.command("undo", "Again"), lambda _: Routes(routes, routes)):
        with pytest.raises(ValueError, match="registered twice: undo"):
            again(print)


@pins("pick cancel again drop menu undo redo resume")
async def test_the_board_with_two_taps(one, two_taps):
    board = await one.slash("new", deal=1)
    for custom_id in ("fc:pick:1:0:3", "fc:cancel:1:0", "fc:pick:1:0:3", "fc:again:1:0:3", "fc:pick:1:0:3"):
        await one.press(board, custom_id)
    await one.press(board, "fc:drop:1:0:3:a")
    await one.press(board, "fc:menu:1:1", "32x1")
    await one.press(board, "fc:undo:1:2")
    assert "1 move" in board.content
    await one.press(board, "fc:redo:1:3")
    await one.slash("new", deal=2)
    await one.press(board, "fc:resume:1")
    assert await one.board() == after(1, "3a 32").board


@pins("go more help settings type typed restart games choose quit resign")
async def test_the_board_with_one_tap_and_what_is_under_more(one):
    board = await one.press(await one.slash("new", deal=1), "fc:go:1:0:3ax1")
    await one.press(board, "fc:more:1:1")
    for custom_id, heading in (("fc:help", "Ways to play"), ("fc:settings", "Your settings")):
        assert heading in (await one.press(board, custom_id)).content
    form = await one.member.click(board, custom_id="fc:type:1:1")
    assert form.modal["custom_id"] == "fc:typed:1:1"
    await one.member.submit_modal(form, {"text": "32"})
    await one.press(await one.tap(board, "More"), "fc:restart:1:2")
    board = await one.press(await one.press(await one.tap(board, "More"), "fc:games:0"), "fc:choose", "1")
    question = await one.press(await one.tap(board, "More"), "fc:quit:1:3")
    assert "Resigned" in (await one.press(question, "fc:resign:1:3")).content


@pins("retype retyped repaste")
async def test_a_form_that_was_refused(one):
    form = await one.member.click(
        await one.tap(await one.slash("new", deal=1), "More"), custom_id="fc:type:1:0"
    )
    refusal = latest(await one.member.submit_modal(form, {"text": "11"}))
    form = await one.member.click(refusal, custom_id="fc:retype:1:0")
    assert form.modal["custom_id"] == "fc:retyped:1:0"
    assert "1 move" in latest(await one.member.submit_modal(form, {"text": "3a"})).content
    form = await one.member.slash(one.channel, "import")
    refusal = latest(await one.member.submit_modal(form, {"text": "#0"}))
    assert (await one.member.click(refusal, custom_id="fc:repaste")).modal["custom_id"] == "fc:paste"


@pins("play today commands rules puzzlerules")
async def test_the_ways_in(one, known_daily):
    door = await one.slash("help")
    for custom_id, text in (("fc:play", "Deal"), ("fc:today", "Daily"), ("fc:commands", "Typing moves")):
        assert text in (await one.press(door, custom_id)).content
    assert "Get all 52 cards" in (await one.press(door, "fc:rules")).content
    assert "How a puzzle works" in (await one.press(await one.slash("puzzle"), "fc:puzzlerules")).content


@pins("setup postchannel")
async def test_setting_up_from_the_greeting(server):
    manager = server.manager()
    await server.greet()
    await server.tick()
    panel = await manager.press(server.public()[0], "fc:setup")
    assert (
        f"in <#{server.channel.id}>" in (await manager.press(panel, "fc:postchannel", server.channel)).content
    )


@pins("meant")
async def test_a_question_about_a_move(one):
    await one.slash("new", deal=6)
    await one.press(await one.move("6c 7d"), "fc:meant:1:0:6cx1 7dx1")
    assert await one.board() == after(6, "6-c 7-d").board


@pins("hint rewind follow review replay new compare playon")
async def test_the_coach(one):
    await one.slash("new", deal=9)
    board = await one.press(await one.move("1a 4b 4c 6d"), "fc:hint:1:1")
    await one.press(board, "fc:rewind:1:2:2")
    await one.press(board, "fc:hint:1:3")
    (move,) = re.findall(r"fc:follow:1:4:(\w+)", str(board.components))
    assert "3 moves" in (await one.press(board, f"fc:follow:1:4:{move}")).content
    board = await one.slash("resign")
    review = await one.press(board, "fc:review:1")
    assert "Review" in review.content
    assert (await one.press(board, "fc:replay:1")).attachments[0].filename == "replay.gif"
    assert "0 moves" in (await one.press(board, "fc:new:1")).content
    await one.slash("new", deal=9)
    await one.move("1a 4b 4c 6d")
    review = await one.tap(await one.slash("resign"), "Review")
    (better,) = re.findall(r"fc:compare:3:2:3:(\w+)", str(review.components))
    closer = await one.press(review, f"fc:compare:3:2:3:{better}")
    assert "2 moves" in (await one.press(closer, f"fc:playon:3:2:3:{better}")).content


@pins("learn next solution onward")
async def test_lessons_and_puzzles(one):
    await one.press(await one.slash("help"), "fc:learn")
    assert "Lesson 2" in (await one.press(await one.move("1h"), "fc:next:1")).content
    board = await one.press(await one.slash("puzzle", moves=3), "fc:solution:3:0")
    (move,) = re.findall(r"fc:onward:3:1:(\w+)", str(board.components))
    assert "2 moves left" in (await one.press(board, f"fc:onward:3:1:{move}")).content


@pins("swap")
async def test_giving_up_a_puzzle_for_another(one):
    await one.slash("puzzle", moves=3)
    assert "Win in 5" in (await one.press(await one.slash("puzzle", moves=5), "fc:swap:1:5")).content


@pins("paste")
async def test_the_import_form(one):
    form = await one.member.slash(one.channel, "import")
    assert form.modal["custom_id"] == "fc:paste"
    assert "Imported deal 5" in latest(await one.member.submit_modal(form, {"text": "#5"})).content


@pins("eventranks eventpage")
async def test_an_events_leaderboard(server, one, known_deal):
    board = await one.press(await server.manager().slash("event", deals=1), "fc:eventranks:1")
    turn = button(board, "Play") | {"custom_id": f"fc:eventpage:1:0:{one.id}"}
    assert "Event" in (await one.tap_as_it_was(board, [{"type": 1, "components": [turn]}], "Play")).content


@pins("withhints")
async def test_the_question_before_a_dailys_hint(one, known_daily):
    await one.slash("daily")
    assert "💡" in (await one.press(await one.slash("hint"), "fc:withhints:1:0")).content


@pins("share day daily dismiss resign page")
async def test_the_daily(server, one, two, clock):
    await dailies.add(server.app.db, clock().date(), 617, 38)
    await one.slash("daily")
    clock.advance(minutes=1)
    shared = await one.press(await one.move(WINS[617]), "fc:share:1")
    await two.press(shared, "fc:day:2031-03-04")
    older = [{"type": 1, "components": [button(shared, "Play") | {"custom_id": "fc:daily"}]}]
    assert "Daily" in (await two.tap_as_it_was(shared, older, "Play")).content
    await two.move("2a")
    await two.press(await two.slash("resign"), "fc:dismiss")
    assert "Undo" in enabled(await two.slash("board"))
    question = await two.slash("resign")
    older = [{"type": 1, "components": [button(question, "Resign") | {"custom_id": "fc:resign:2"}]}]
    assert "Resigned" in (await two.tap_as_it_was(question, older, "Resign")).content
    for number in range(10):
        await (player := server.join(f"p{number}")).slash("daily")
        clock.advance(minutes=2 + number)
        await player.move(WINS[617])
    page = await one.press(await one.slash("leaderboard"), f"fc:page:today:server:2031-03-04:1:{one.id}")
    assert "p9" in page.content


@pins("unping ranks remind dated begin")
async def test_the_post_and_its_reminder(server, one, clock, known_dailies):
    manager, role = server.manager(), server.guild.create_role("Players", mentionable=True)
    panel = await manager.slash("setup", channel=server.channel, role=role)
    assert "**The post pings" not in (await manager.press(panel, "fc:unping")).content
    await server.tick()
    (post,) = server.public()
    assert "Nobody yet" in (await one.press(post, "fc:ranks:today:2031-03-04")).content
    assert "won't" in (await one.press(await one.press(post, "fc:remind:on"), "fc:remind:off")).content
    await one.press(post, "fc:remind:on")
    clock.advance(hours=22)
    await server.tick()
    (reminder,) = [message for message in server.public() if message.mentions]
    assert "Tue 4 Mar" in (await one.press(reminder, "fc:dated:2031-03-04")).content
    assert "Wed 5 Mar" in (await one.press(await one.slash("daily"), "fc:begin:2031-03-05")).content


@pins("event end deal")
async def test_an_event_and_taking_up_a_deal(server, one, known_deal):
    manager = server.manager()
    assert "Event" in (await one.press(await manager.slash("event", deals=1), "fc:event:1:notice")).content
    assert "Event" in (await one.press(await one.slash("leaderboard", board="event"), "fc:event:1")).content
    assert "over" in (await manager.press(await manager.slash("event", deals=1, hours=1), "fc:end:1")).content
    await one.slash("new", deal=5, private=True)
    assert (await one.press(await one.slash("resign"), "fc:deal:5")).ephemeral


@pins("join leave start race watch rematch")
async def test_a_race(server, one, two, clock, known_deal):
    lobby = await one.slash("race")
    await two.press(lobby, "fc:join:1")
    assert "two" not in (await two.press(lobby, "fc:leave:1")).content
    await two.press(lobby, "fc:join:1")
    await one.press(lobby, "fc:start:1")
    assert "Race" in (await two.press(lobby, "fc:race:1")).content
    await two.move("2a")
    clock.advance(hours=1)
    await server.tick()
    assert (await one.press(lobby, "fc:watch:1", str(two.id))).attachments
    assert "Join" in enabled(await two.press(lobby, "fc:rematch:1"))


@pins("challenge friend takeup result rechallenge try trystep decline block")
async def test_a_challenge(server, one, two, clock, known_deal):
    await one.slash("new", deal=617)
    call = await one.press(
        await one.press(await one.move(WINS[617]), "fc:challenge:4"), "fc:friend:4", two.member
    )
    for player in (one, two):
        await player.press(call, "fc:takeup:1")
        clock.advance(minutes=1)
        board = await player.move(WINS[617])
    result = await two.press(board, "fc:result:1")
    game = await two.press(await two.press(result, "fc:try:1:0"), "fc:trystep:1:0:1")
    assert "Move 5 of" in (await two.press(game, "fc:trystep:1:0", "5")).content
    assert "two's game" in (await two.press(game, "fc:trystep:1:1:5")).content
    assert "0 moves" in (await two.press(result, "fc:rechallenge:1")).content
    question = await one.press(server.public()[-1], "fc:decline:2")
    for state, labels in (("on", ["Unblock"]), ("off", ["Block", "Refuse"])):
        assert enabled(await one.press(question, f"fc:block:{two.id}:{state}")) == labels
    assert "Challenges: off" in str(
        (await one.press(await one.slash("settings"), "fc:switch:takes_challenges:off")).components
    )


@pins("theme language switch style download delete erase")
async def test_settings_and_privacy(one):
    panel = await one.press(await one.slash("settings"), "fc:theme", "midnight")
    await one.press(panel, "fc:language", "en")
    assert [option["value"] for option in options(panel) if option.get("default")] == ["midnight", "en"]
    for name in ("four_colours", "private_boards", "hidden"):
        await one.press(panel, f"fc:switch:{name}:on")
    for custom_id in ("fc:switch:autoplay:off", "fc:switch:one_tap:off", "fc:style:grid"):
        await one.press(panel, custom_id)
    older = [{"type": 1, "components": [button(panel, "Hide") | {"custom_id": "fc:switch:text_boards:off"}]}]
    assert (await one.tap_as_it_was(panel, older, "Hide")).attachments
    assert (await one.slash("new")).ephemeral
    panel = await one.slash("privacy")
    assert (await one.press(panel, "fc:download")).attachments
    assert "deleted" in (await one.press(await one.press(panel, "fc:delete"), f"fc:erase:{one.id}")).content


@pins("postlanguage public quiet")
async def test_setup(server):
    manager = server.manager()
    panel = await manager.slash("setup", channel=server.channel)
    assert "Deutsch" in (await manager.press(panel, "fc:postlanguage", "de")).content
    assert "only in" in (await manager.press(panel, "fc:public", server.channel)).content
    assert "**Daily post**: off" in (await manager.press(panel, "fc:quiet")).content


@pytest.mark.full
@pins("line linestep lineplay dealline dealstep dealplay deal trydeal skip")
async def test_the_best_line_and_fewer_cells(one, two, shared_617):
    await one.slash("new", deal=3, cells=2)
    over = await one.slash("resign")
    older = [{"type": 1, "components": [button(over, "Next") | {"custom_id": "fc:deal:4:0:2"}]}]
    line = await one.press(await one.press(over, "fc:line:1"), "fc:linestep:1:1")
    assert "Move 5 of" in (await one.press(line, "fc:linestep:1", "5")).content
    assert "Deal 3 · 2 cells" in (await two.press(await two.tap(over, "Best"), "fc:trydeal:3:0:2")).content
    assert "Deal 4 · 2 cells" in (await one.tap_as_it_was(over, older, "Next")).content
    assert (
        "Deal 2 · 1 cell" in (await one.press(await one.slash("new", deal=1, cells=1), "fc:skip:4:0")).content
    )
    assert "Deal 3 · 2 cells" in (await one.press(line, "fc:lineplay:1")).content
    won = await in_turns([one], WINS[617])
    line = await one.press(await one.press(won, "fc:dealline:617:4"), "fc:dealstep:617:4:1")
    assert "Move 5 of" in (await one.press(line, "fc:dealstep:617:4", "5")).content
    assert "Deal 617" in (await one.press(line, "fc:dealplay:617:4")).content


@pytest.mark.parametrize("give_up", ["fc:whiteflag:1", "fc:whiteflag:1:0"])
@pins("together turn turnmenu lifeline paylife houserules owngame giveup whiteflag")
async def test_a_shared_game(one, shared_617, give_up):
    await one.slash("new", deal=1)
    board = await one.slash("together")
    await one.press(board, "fc:turn:1:0:2ax1")
    await one.press(board, "fc:turnmenu:1:1", "27x1")
    board = await one.press(await one.press(board, "fc:lifeline:1:2"), "fc:paylife:1:2")
    assert "2 lives" in board.content
    assert "3 moves" in (await one.press(board, button(board, "Play")["custom_id"])).content
    rules = await one.press(board, "fc:houserules")
    assert "Three lives" in rules.content and "Deal 1" in (await one.press(rules, "fc:owngame")).content
    question = await one.press(board, "fc:giveup")
    posted = [{"type": 1, "components": [button(question, "Give") | {"custom_id": give_up}]}]
    over = await one.tap_as_it_was(question, posted, "Give")
    assert "3 lives" in (await one.press(over, "fc:together")).content


@pins("ownlevel")
async def test_leaving_practice(one, shared_617):
    question = await one.press(await one.slash("together", level=7), "fc:giveup")
    assert "level 1" in (await one.press(question, "fc:ownlevel:1")).content


@pins("escape escaped tryescape sharepuzzle puzzle puzzlerules")
async def test_escapes_climbs_and_misses(app, one, two):
    review = await one.tap(await lose_a_game(one), "Review")
    own = await one.press(review, "fc:escape:1:2")
    assert "How an escape works" in (await one.press(own, "fc:puzzlerules:escape")).content
    over = await one.slash("resign")
    assert "Game from an escape" in (await one.press(over, "fc:escaped:2")).content
    assert "Win in" in (await one.press(over, "fc:puzzle:win")).content
    offer = await two.tap(await one.press(over, "fc:puzzle:escape"), "More")
    index = (await Games(app.db).current(one.id)).mode.puzzle.index
    assert "Survive" in (await two.press(offer, f"fc:tryescape:{index}")).content
    await one.press(over, "fc:puzzle:climb")
    over = await one.slash("resign")
    assert "FreeCell climb" in (await one.press(over, "fc:sharepuzzle:7")).content
    assert "earlier miss" in (await one.press(over, "fc:puzzle:missed")).content


@pins("trydeal tryboard trypuzzle puzzle daypuzzle")
async def test_onlookers_and_the_daily_puzzle(app, server, one, two):
    assert (
        "Deal 5"
        in (await two.press(await two.tap(await one.slash("new", deal=5), "More"), "fc:trydeal:5")).content
    )
    offer = await two.tap(await one.upload(str(after(1, "3a").board)), "More")
    assert "Imported" in (await two.press(offer, "fc:tryboard:3")).content
    offer = await two.tap(await one.slash("puzzle", moves=4), "More")
    index = (await Games(app.db).current(one.id)).mode.puzzle.index
    assert "Win in 4" in (await two.press(offer, f"fc:trypuzzle:4:{index}")).content
    assert "Win in" in (await two.press(offer, "fc:puzzle")).content
    await server.manager().slash("setup", channel=server.channel)
    await server.tick()
    assert "4 Mar" in (await two.press(server.public()[-1], "fc:daypuzzle:2031-03-04")).content


@pytest.mark.full
@pins("month missed missedmenu")
async def test_the_calendar(db, one, clock, known_dailies):
    await dailies.add(db, clock().date().replace(month=2, day=28), 617, 38)
    await one.slash("new", deal=617)
    await one.move(WINS[617])
    clock.advance(days=1)
    stats = await one.slash("stats")
    assert "Deal 617" in (await one.press(stats, "fc:missed:2031-03-02")).content
    assert "Deal 617" in (await one.press(stats, "fc:missedmenu:0", "2031-03-01")).content
    earlier = await one.press(stats, f"fc:month:2031-02-28:{one.id}:{one.id}")
    assert "February 2031" in earlier.attachments[0].description
