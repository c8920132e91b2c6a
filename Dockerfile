FROM python:3.13-slim-trixie AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/freecell \
    && /opt/freecell/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim-trixie
RUN useradd --uid 10001 --home-dir /data --create-home --skel /dev/null freecell
COPY --from=build /opt/freecell /opt/freecell
ENV PATH=/opt/freecell/bin:$PATH \
    DATABASE_URL=sqlite:////data/games.db \
    NUMBA_CACHE_DIR=/data/cache \
    METRICS_PORT=9300
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s CMD ["python", "-c", \
    "import os, urllib.request as web; web.urlopen(f'http://127.0.0.1:{os.environ[\"METRICS_PORT\"]}/healthz')"]
ENTRYPOINT ["freecell-bot"]
CMD ["run"]
