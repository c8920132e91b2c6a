"""Importing this does once what every bot would do at its start. It must leave no thread behind."""

import gc
import os
from importlib import import_module

from bot.language import LANGUAGES
from engine.deals import deal
from render.sprites import sprites_for
from render.theme import theme_named

os.environ["OPENBLAS_NUM_THREADS"] = "1"
for name in ("bot.cli", "bot.host.run", "sqlalchemy.dialects.sqlite.aiosqlite", "aiosqlite"):
    import_module(name)
import_module("tests.support.driven")
import_module("engine.solver.guard").rule_on(deal(617), ())
import_module("engine.solver.search").best_first(deal(617), 1)
import_module("engine.solver.loss").is_lost(deal(617), 1)
sprites_for(theme_named()).warm()
catalogs = [language.catalog for language in LANGUAGES.values()]
gc.freeze()
