"""The host's settings, from the environment or a `.env` file in the working folder."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.errors import HostError

_NUMBER = re.compile(r"[0-9]{1,9}")
_MOST_SHARDS = 10_000


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database_url: str = field(repr=False)
    api_url: str | None = None
    gateway_url: str | None = None
    shard_count: int = 1
    shard_ids: list[int] | None = None  # None means all of them
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None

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
    shard_count = _number(given, "SHARD_COUNT", _MOST_SHARDS)
    return Settings(
        token=given.get("DISCORD_TOKEN"),
        database_url=given.get("DATABASE_URL") or f"sqlite:///{data_folder() / 'games.db'}",
        api_url=_url(given, "DISCORD_API_URL", "http"),
        gateway_url=_url(given, "DISCORD_GATEWAY_URL", "ws"),
        shard_count=shard_count or 1,
        shard_ids=_shard_ids(given.get("SHARD_IDS"), shard_count),
        metrics_host=given.get("METRICS_HOST") or Settings.metrics_host,
        metrics_port=_number(given, "METRICS_PORT", 65535),
    )


def _number(given: Mapping[str, str], name: str, most: int) -> int | None:
    if not (text := given.get(name)):
        return None
    if not _NUMBER.fullmatch(text) or not 1 <= int(text) <= most:
        raise HostError(f"{name} must be a whole number from 1 to {most}.")
    return int(text)


def _shard_ids(text: str | None, count: int | None) -> list[int] | None:
    if not text:
        return None
    if not count:
        raise HostError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes together.")
    ids = text.replace(",", " ").split()
    if not ids or not all(_NUMBER.fullmatch(one) and int(one) < count for one in ids):
        raise HostError(f"SHARD_IDS must be numbers from 0 to {count - 1}, with commas between them.")
    return sorted(set(map(int, ids)))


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
