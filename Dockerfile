FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY service service
COPY simulator simulator
COPY migrations migrations
RUN python -m venv --without-pip /opt/calibrant \
    && pip --python /opt/calibrant/bin/python install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/calibrant /opt/calibrant
RUN useradd --system --uid 10001 --home-dir /data calibrant \
    && install --directory --owner calibrant --mode 700 /data
USER 10001
ENV PATH=/opt/calibrant/bin:$PATH
# The SQLite store is calibrant.db in the working folder.
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8000/readyz', trust_env=False).raise_for_status()"]
CMD ["calibrant", "serve", "--host", "0.0.0.0"]
