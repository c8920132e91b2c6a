"""How a module declares its slash commands and buttons."""

import inspect
import logging
from collections.abc import Awaitable, Callable, Collection, Coroutine, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, NamedTuple, TypeAlias, TypeVar

import discord
from discord import app_commands

from bot.chat.dispatch.context import Context
from bot.chat.dispatch.details import UnknownButton, read_details
from bot.chat.dispatch.interactions import Command, Tap
from bot.chat.dispatch.reply import MOST_CHOICES, fitted
from bot.chat.dispatch.request import Request
from bot.chat.dispatch.serve import serve
from bot.errors import Refusal
from bot.language import ENGLISH, speak
from bot.service.app import App
from bot.service.play.playing import Onlooker

log = logging.getLogger(__name__)

Handler: TypeAlias = Callable[..., Coroutine[Any, Any, None]]
H = TypeVar("H", bound=Handler)
T = TypeVar("T")


class Typist(NamedTuple):
    id: int
    seat: int | None  # the channel that they type in, if their commands there mean its shared game


# From the app, the player and what is typed so far, to values with their labels.
Suggest: TypeAlias = Callable[[App, Typist, str], Awaitable[Mapping[str, str]]]


@dataclass(frozen=True)
class _Route:
    handler: Handler
    queued: bool
    description: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    suggest: Mapping[str, Suggest] = field(default_factory=dict)
    new_message: bool = False
    light: bool = False

    def charge(self, request: Request) -> None:
        if not self.light:
            request.app.allowance.ask(request.user.id)


class _Instead(NamedTuple):
    handler: Handler
    unless: Collection[str]


class Routes:
    """A handler takes the Request, then the command's options or the details in the button's id.

    Details are read by their annotations, which `details.py` lists.
    Those that may wait a long time pass `queued=False`, so that the player's moves need not.
    Each request spends of the player's allowance, unless it is `light`: it costs no more than a move.
    """

    def __init__(self, *included: "Routes") -> None:
        self._commands: dict[str, _Route] = {}
        self._buttons: dict[str, _Route] = {}
        self._when_seated: dict[str, _Instead] = {}
        self._invite: Handler | None = None
        for other in included:
            self._invite = other._invite or self._invite
            _add(self._when_seated, other._when_seated)
            _add(self._commands, other._commands)
            _add(self._buttons, other._buttons)

    @property
    def verbs(self) -> set[str]:
        return set(self._buttons)

    def command(
        self,
        name: str,
        description: str,
        /,
        *,
        suggest: Mapping[str, Suggest] | None = None,
        queued: bool = True,
        light: bool = False,
        **options: str,
    ) -> Callable[[H], H]:
        def register(handler: H) -> H:
            _add(
                self._commands,
                {name: _Route(handler, queued, description, options, suggest or {}, light=light)},
            )
            return handler

        return register

    def button(
        self, verb: str, *, queued: bool = True, new_message: bool = False, light: bool = False
    ) -> Callable[[H], H]:
        """Also for menus and forms. With `new_message`, the handler never changes the tapped message."""

        def register(handler: H) -> H:
            _add(self._buttons, {verb: _Route(handler, queued, new_message=new_message, light=light)})
            return handler

        return register

    def when_seated(self, *names: str, unless: Collection[str] = ()) -> Callable[[H], H]:
        """What these commands do instead, for a player who sits at the channel's shared board.

        The options in `unless` name another game, so with any of them a command does as it usually does.
        """

        def register(handler: H) -> H:
            _add(self._when_seated, dict.fromkeys(names, _Instead(handler, unless)))
            return handler

        return register

    def for_onlookers(self, handler: H) -> H:
        """It answers any tap that finds someone else's game, and is given that game."""
        self._invite = handler
        return handler

    async def run(self, name: str, request: Request, /, **options: object) -> None:
        """The command of that name."""
        self._commands[name].charge(request)
        instead = self._when_seated.get(name) if request.is_seated else None
        if instead and not any(map(options.get, instead.unless)):
            usual = {option: value for option, value in options.items() if option not in instead.unless}
            await instead.handler(request, **usual)
        else:
            await self._commands[name].handler(request, **options)

    def descriptions(self) -> Iterator[str]:
        for route in self._commands.values():
            yield from (route.description, *route.options.values())

    def slash_commands(self, context: Context) -> Iterator[app_commands.Command[Any, ..., None]]:
        for name, route in self._commands.items():
            command: app_commands.Command[Any, ..., None] = app_commands.Command(
                name=name, description=route.description, callback=self._callback(context, name)
            )
            described = {option: app_commands.locale_str(text) for option, text in route.options.items()}
            app_commands.describe(**described)(command)
            for option, suggest in route.suggest.items():
                command.autocomplete(option)(_suggester(context.app, suggest))
            yield command

    def is_queued(self, name: str) -> bool:
        return self._commands[name].queued

    def needs_an_interaction(self, name: str) -> bool:
        """Whether the command does what a plain message's answer can't, such as opening a form."""
        first, *_options = inspect.signature(self._commands[name].handler).parameters.values()
        return first.annotation is not Request

    async def tapped(self, context: Context, interaction: discord.Interaction) -> None:
        match (interaction.custom_id or "").split(":"):
            case ["fc", verb, *details] if verb in self._buttons:
                route = self._buttons[verb]
                request = Tap(context, interaction, route.new_message)
                await serve(request, verb, partial(self._press, route, request, details), route.queued)
            case _:
                await serve(Tap(context, interaction), "unknown", _refuse_unknown, queued=False)

    async def _press(self, route: _Route, request: Tap, details: list[str]) -> None:
        route.charge(request)
        try:
            await route.handler(request, *read_details(route.handler, details))
        except Onlooker as onlooker:
            if not self._invite:
                raise
            await self._invite(request, onlooker.game)

    def _callback(self, context: Context, name: str) -> Handler:
        route = self._commands[name]

        @wraps(route.handler)  # discord.py reads the options from the handler's signature
        async def callback(interaction: discord.Interaction, /, **options: object) -> None:
            request = Command(context, interaction)
            await serve(request, f"/{name}", partial(self.run, name, request, **options), route.queued)

        return callback


def servers_only(handler: H) -> H:
    """Each "no" is spelled out, because what a command leaves unsaid it inherits from the tree."""
    app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(handler)
    return app_commands.allowed_installs(guilds=True, users=False)(handler)


async def _refuse_unknown() -> None:
    raise UnknownButton


def _add(routes: dict[str, T], more: Mapping[str, T]) -> None:
    if twice := routes.keys() & more.keys():
        raise ValueError(f"registered twice: {', '.join(sorted(twice))}")
    routes |= more


def _suggester(app: App, suggest: Suggest) -> Callable[..., Coroutine[Any, Any, list[Any]]]:
    async def suggester(interaction: discord.Interaction[Any], typed: str) -> list[Any]:
        offered: Mapping[str, str] = {}
        try:
            with suppress(Refusal), app.traffic.counted(), app.traffic.admitted():
                viewer = await app.accounts.viewer(interaction.user.id, interaction.locale.value)
                speak(viewer.language or ENGLISH)
                seat = viewer.seat if viewer.seat == interaction.channel_id else None
                offered = await suggest(app, Typist(interaction.user.id, seat), typed)
        except Exception:
            log.exception("Fault in suggestions")
        return [
            app_commands.Choice(name=fitted(label, 100), value=value)
            for value, label in list(offered.items())[:MOST_CHOICES]
        ]

    return suggester
