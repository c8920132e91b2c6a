"""What the bot counts about itself, for Prometheus."""

import logging

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

# Discord's deadline of three seconds is a boundary, so the share of answers within it can be read off.
_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10, 30)

LATENCY = Histogram(
    "freecell_request_seconds", "From a request's arrival to its answer", ["command"], buckets=_SECONDS
)
REQUESTS = Counter("freecell_requests", "Requests by how they ended", ["outcome"])
ERRORS = Counter("freecell_errors", "Warnings and errors in the log", ["source", "level"])
LOOP_LAG = Histogram("freecell_loop_lag_seconds", "How late the event loop wakes", buckets=_SECONDS)
QUEUES = Gauge("freecell_queue_depth", "What is waiting or under way", ["queue"])


class ErrorCounter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        ERRORS.labels(record.name, record.levelname.lower()).inc()
