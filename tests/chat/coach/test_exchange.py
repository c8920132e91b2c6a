import discord
import pytest

from bot.store import dailies, players
from bot.store.games import Games
from engine.board import Board
from engine.deals import deal
from engine.game import Game
from engine.typed import play_text
from tests.support.boards import after
from tests.support.chat import enabled, latest, refused
from tests.support.lines import WINS

LINE = WINS[617]


async def test_a_pasted_board_can_be_coached(one):
    form = await one.member.slash(one.channel, "import")
    assert (
        "Imported board"
        in latest(await one.member.submit_modal(form, {"text": f"```\n{deal(5)}\n```"})).content
    )
    assert await one.board() == deal(5)
    assert "uncovers the K♠" in (await one.slash("hint")).content


async def test_an_export_comes_back_whole(one, two):
    await one.slash("new", deal=617)
    await one.move(LINE[:30])
    await two.upload((await (await one.slash("export")).attachments[0].read()).decode())
    await two.slash("undo", steps=10)
    assert await two.board() == after(617, " ".join(LINE[:20])).board


async def test_an_export_keeps_autoplay_and_undone_moves_also_when_set_aside(db, one, two):
    await players.prefer(db, one.id, "autoplay", False)
    await one.slash("new", deal=2)
    await one.move(["1a", "1b"])
    await one.slash("undo")
    await two.upload((await (await one.slash("export")).attachments[0].read()).decode())
    imported = await Games(db).current(two.id)
    await two.slash("new", deal=1)
    await two.choose(await two.slash("games"), str(imported.id))
    await two.slash("redo")
    await two.move(["3c"])
    assert await two.board() == play_text(Game.begin(deal(2), autoplay=False), "1a 1b 3c").board
    assert not (await Games(db).current(two.id)).game.autoplay


async def test_an_import_that_states_no_autoplay_follows_the_player(db, one):
    await players.prefer(db, one.id, "autoplay", False)
    await one.upload("#617 2a 27")
    assert not (await Games(db).current(one.id)).game.autoplay


async def test_an_import_follows_a_setting_that_changed_while_it_was_read(app, db, one, monkeypatch):
    read = app.exchange.read

    async def read_slowly(*arguments):
        await players.prefer(db, one.id, "private_boards", True)
        return await read(*arguments)

    monkeypatch.setattr(app.exchange, "read", read_slowly)
    board = await one.upload("#5")
    assert board.attachments and board.ephemeral


@pytest.mark.full
async def test_an_imported_win_can_be_reviewed_and_counts_for_nothing(one):
    assert "Read with autoplay" in (await one.upload(f"#617\n{' '.join(LINE)}")).content
    assert (await one.slash("review")).attachments
    assert "No finished games" in (await one.slash("stats")).content
    assert "Nobody yet" in (await one.slash("leaderboard", board="wins")).content


async def test_a_typo_changes_nothing_and_the_offer_outlives_a_restart(server, one):
    await one.slash("new", deal=1)
    offer = await one.upload(f"#617\n{' '.join(LINE[:3])} 12 34")
    assert refused(offer, "Move 4") and await one.board() == deal(1)
    await server.restart()
    await one.tap(offer, "Import")
    assert await one.board() == after(617, " ".join(LINE[:3])).board


async def test_a_whole_win_arrives_won_and_mentions_what_was_passed_over(one):
    won = await one.upload(f"2a\n#617\n{' '.join(LINE)}")
    assert "I did not play `2a` on line 1." in won.content
    assert "All 52 cards are home" in won.content and "Undo" not in enabled(won)
    assert (await one.slash("review")).attachments
    assert refused(await one.slash("resign"), "You have won")


async def test_a_large_file_is_refused_before_it_is_downloaded(one, monkeypatch):
    assert refused(await one.upload("@everyone"), "no board")
    monkeypatch.setattr(discord.Attachment, "read", None)
    assert refused(await one.upload("x" * 65537), "64 KiB")


async def test_an_open_daily_cannot_be_smuggled_in_or_out(db, clock, one, two):
    await dailies.add(db, clock().date(), 617, 38)
    played = after(617, " ".join(LINE[:8])).board
    for disguise in (
        Board(played.columns[::-1] + played.cells, played.home),
        str(deal(617)).translate(str.maketrans("HD", "DH")),
        "#617",
    ):
        assert (await one.upload(str(disguise))).ephemeral
        assert refused(await one.slash("hint"), "still open")
        assert refused(await one.slash("export"), "still open")
    await two.slash("daily")
    assert refused(await two.slash("export"), "still open")
    await two.upload(str(deal(5)))
    assert refused(await two.slash("hint"), "until you finish")
    clock.advance(days=2)
    await two.slash("board", game="daily")
    assert (await two.slash("export")).attachments


async def test_an_import_reads_other_languages_and_shows_its_remarks(one):
    board = await one.upload("PySolFC game #617\nSpalte 2 nach Zelle a")
    assert "as Microsoft does" in board.content and await one.board() == after(617, "2a").board
    assert refused(await one.upload("PySolFC game #617\n12 34"), "as Microsoft does")
