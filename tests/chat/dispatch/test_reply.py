import weakref
from types import SimpleNamespace

import discord
import pytest

from bot.chat.dispatch.codes import AUTOMOD_REFUSED
from bot.chat.dispatch.reply import Option, Reply, View, button, channel_menu, menu, or_without_names


def ids(view):
    return [[control["custom_id"] for control in row["components"]] for row in view.to_components()]


async def test_a_control_can_be_sent_again_in_another_row():
    one, two = button("One", "one"), button("Two", "two")
    assert ids(first := View([[one], [two]])) == [["fc:one"], ["fc:two"]]
    assert ids(View([[], [two], [], [], [], [one]])) == [["fc:two"], ["fc:one"]]
    assert first.is_finished()


@pytest.mark.parametrize(("any_number", "limits"), [(False, (1, 1, True)), (True, (0, 25, False))])
async def test_only_a_channel_menu_that_needs_a_choice_is_required(any_number, limits):
    (row,) = View(
        [[channel_menu("Where", [discord.ChannelType.text], [7], "in", any_number)]]
    ).to_components()
    (sent,) = row["components"]
    assert (sent["min_values"], sent["max_values"], sent["required"]) == limits
    assert (sent["channel_types"], sent["default_values"]) == ([0], [{"id": 7, "type": "channel"}])


@pytest.mark.parametrize(("label", "tries"), [("1st", 1), ("Ann", 2)])
async def test_a_refused_reply_is_sent_again_only_if_it_differs_without_names(label, tries):
    named, nameless = ([[menu("Replay", [Option(one, "7")], "watch")]] for one in (label, "1st"))
    sent = []

    async def refuse(reply):
        sent.append(reply)
        raise discord.HTTPException(SimpleNamespace(status=400, reason=""), {"code": AUTOMOD_REFUSED})

    with pytest.raises(discord.HTTPException):
        await or_without_names(refuse, Reply("The race is over.", named, rows_without_names=nameless))
    assert len(sent) == tries


def test_a_view_is_freed_without_the_cycle_collector():
    view = View([[button("Undo", "undo", 1, 0)]])
    assert view.to_components()[0]["components"][0]["custom_id"] == "fc:undo:1:0"
    kept = weakref.ref(view)
    del view
    assert kept() is None
