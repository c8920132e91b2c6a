"""A day, a week or a month of the calendar."""

from calendar import monthrange
from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from bot.model import days

Unit: TypeAlias = Literal["day", "week", "month"]


class Period(NamedTuple):
    unit: Unit
    first: date
    last: date

    @classmethod
    def holding(cls, day: date, unit: Unit) -> "Period":
        match unit:
            case "day":
                return cls(unit, day, day)
            case "week":
                return cls(unit, days.monday_of(day), days.monday_of(day) + 6 * days.DAY)
            case "month":
                return cls(unit, day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))
