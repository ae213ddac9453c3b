FROM python:3.12-slim AS build

WORKDIR /src
COPY requirements.txt .
RUN python -m venv --without-pip /opt/duelhall \
    && pip --python /opt/duelhall/bin/python install --no-cache-dir --only-binary :all: -r requirements.txt
COPY . .
RUN pip --python /opt/duelhall/bin/python install --no-cache-dir --no-deps .

FROM python:3.12-slim

# Pillow uses FriBiDi to lay out right-to-left names. Debian drops old versions, so none is pinned.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --home-dir /data duelhall \
    && install -d -m 700 -o duelhall -g duelhall /data
COPY --from=build /opt/duelhall /opt/duelhall

ENV PATH=/opt/duelhall/bin:$PATH \
    DUELHALL_DATABASE=/data/duelhall.db
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=15s --start-period=60s CMD ["duelhall", "health"]
CMD ["duelhall", "run"]
