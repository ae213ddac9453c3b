FROM python:3.12-slim

# Pillow uses FriBiDi to lay out right-to-left names.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system duelhall \
    && install -d -o duelhall /data

USER duelhall
WORKDIR /data
VOLUME /data
CMD ["duelhall", "run"]
