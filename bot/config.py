"""The host's settings, from the environment or a `.env` file in the working folder."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.errors import HostError


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database_url: str = field(repr=False)
    api_url: str | None = None
    gateway_url: str | None = None

    def require_token(self) -> str:
        if not self.token:
            raise HostError("DISCORD_TOKEN is not set. Put it in the environment or in a .env file.")
        if not self.token.isascii() or not self.token.isprintable() or " " in self.token:
            raise HostError("DISCORD_TOKEN has characters that no token has. Copy it again, on its own.")
        return self.token


def data_folder() -> Path:
    return user_data_path("freecell-bot", appauthor=False)


def load() -> Settings:
    try:
        in_file = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
    except (OSError, UnicodeError) as error:
        raise HostError(f"Can't read .env, which must be UTF-8 text: {type(error).__name__}") from None
    given = {name: value.strip() for name, value in (*in_file.items(), *os.environ.items()) if value}
    return Settings(
        token=given.get("DISCORD_TOKEN"),
        database_url=given.get("DATABASE_URL") or f"sqlite:///{data_folder() / 'games.db'}",
        api_url=_url(given, "DISCORD_API_URL", "http"),
        gateway_url=_url(given, "DISCORD_GATEWAY_URL", "ws"),
    )


def _url(given: Mapping[str, str], name: str, scheme: str) -> str | None:
    if not (url := given.get(name)):
        return None
    try:
        parts = urlsplit(url)
        if parts.scheme in (scheme, f"{scheme}s") and parts.hostname and parts.port != 0:
            return url.rstrip("/")
    except ValueError:
        pass
    raise HostError(f"{name} must be an address that begins with {scheme}:// or {scheme}s://")
