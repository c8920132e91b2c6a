"""What a daily's win is cheered for."""

from enum import StrEnum


class Feat(StrEnum):
    FIRST_WIN = "first win"
    PERSONAL_BEST = "personal best"  # against par

    @classmethod
    def of(cls, over_par: int, best_before: int | None) -> "Feat | None":
        if best_before is None:
            return cls.FIRST_WIN
        return cls.PERSONAL_BEST if over_par < best_before else None
