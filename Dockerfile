FROM python:3.11-slim-bookworm

COPY . /source
RUN pip install --no-cache-dir /source \
    && rm -r /source \
    && useradd --uid 10001 --no-create-home doublecross \
    && install -d -o doublecross -m 700 /data

USER doublecross
ENV DOUBLECROSS_DATA=/data DOUBLECROSS_PUBLISHED_AT=8000 PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as it; it.urlopen('http://127.0.0.1:8000/healthz', timeout=20)"]
ENTRYPOINT ["doublecross"]
CMD ["serve", "--host", "0.0.0.0"]
