"""What the bot uses of discord.py and Numba that they do not promise. pyproject.toml bounds both for it."""

import discord
import numba
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient
from discord.state import ConnectionState
from numba.core.caching import FunctionCache, NullCache


@pytest.mark.parametrize(
    ("owner", "names"),
    [
        (discord.ui.Item, "_update_view"),
        (discord.Guild, "_remove_thread"),
        (ConnectionState, "_remove_guild"),
        (discord.Interaction, "_integration_owners"),
        (discord.http, "Route json_or_text"),
        (HTTPClient, "request get_channel logs_from get_bot_gateway"),
        (HTTPClient, "get_global_commands bulk_upsert_global_commands"),
        (discord.http.Route, "BASE"),
        (DiscordWebSocket, "DEFAULT_GATEWAY"),
        (FunctionCache, "load_overload save_overload flush"),
    ],
)
def test_the_names_are_still_there(owner, names):
    assert set(names.split()) <= set(dir(owner))


def test_a_client_keeps_its_servers_in_its_connection():
    assert isinstance(discord.Client(intents=discord.Intents.none())._connection, ConnectionState)


def test_what_an_answered_interaction_gives_up_is_held_in_plain_slots():
    assert {"data", "message", "channel", "user"} <= set(discord.Interaction.__slots__)


def test_a_compiled_function_has_a_cache_to_replace():
    assert isinstance(numba.njit(lambda: 1)._cache, NullCache)


def test_numba_knows_the_option_that_stops_counting_references():
    assert numba.njit(lambda: 1, _nrt=False)() == 1
    with pytest.raises(KeyError, match="Unrecognized options"):  # so it would say if it did not
        numba.njit(lambda: 1, _unknown=False)()
