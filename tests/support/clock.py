from datetime import UTC, datetime, timedelta


class Clock:
    def __init__(self):
        self.now = datetime(2031, 3, 4, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


def march(day, hour=12):
    return datetime(2031, 3, day, hour, tzinfo=UTC)
