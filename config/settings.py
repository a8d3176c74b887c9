"""Settings from the environment. docs/settings.md lists the variables."""

from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from config import environment, folders, languages

DATA_DIR = folders.data_folder()
if environment.flag("DOUBLECROSS_STATELESS", False):
    SECRET_KEY = "this command signs nothing"
else:
    with folders.explained(DATA_DIR):
        DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        SECRET_KEY = environment.text("SECRET_KEY") or folders.secret_key(DATA_DIR)

DEBUG = environment.flag("DOUBLECROSS_DEBUG", False)
SIGNUP_OPEN = environment.flag("DOUBLECROSS_SIGNUP", True)
ENGINE_WORKERS = max(1, int(environment.number("DOUBLECROSS_WORKERS", 2)))
ENGINE_IDLE_SECONDS = max(0.1, environment.number("DOUBLECROSS_IDLE_SECONDS", 300))
SITE_NAME = " ".join(environment.text("DOUBLECROSS_NAME").split()) or "Doublecross"
CONTACT = environment.text("DOUBLECROSS_CONTACT").strip()
PUSH_HOSTS = environment.words("DOUBLECROSS_PUSH_HOSTS")
BLOCKED_WORDS = environment.words("DOUBLECROSS_BLOCKED_WORDS")
LIMIT_FACTOR = environment.number("DOUBLECROSS_LIMIT_FACTOR", 1)
DAILY_BACKUPS = int(environment.number("DOUBLECROSS_BACKUPS", 7))
METRICS_TOKEN = environment.text("DOUBLECROSS_METRICS_TOKEN")
REDIS_URL = environment.redis_url()

PUBLIC_URL = environment.public_url()
PUBLISHED_URL = environment.published_url()
# Links in e-mail never come from a request's Host header. `serve` fills this in.
SITE_URL = PUBLIC_URL or PUBLISHED_URL or "http://127.0.0.1:8000"
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _host = str(urlsplit(PUBLIC_URL).hostname)
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 31_536_000
    # These ask for HSTS on every subdomain, and for preloading. Other hosts are not ours to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Browsers log an error for this header on plain HTTP.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "ninja",
    "games",
    "games.features.study",
    "games.features.archive",
    "games.features.ladder",
    "games.features.lobby",
    "games.features.notifications",
    "games.features.groups",
    "games.features.tournaments",
    "games.features.classes",
    "games.features.moderation",
]
MIDDLEWARE = [
    "games.web.proxies.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.web.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "games.web.middleware.time_zone",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "games.web.language.middleware",
    "games.features.notifications.browsers.middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.web.errors.RefusalMiddleware",
    "games.web.middleware.BanNoticeMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.web.middleware.site",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.components",
                "games.templatetags.doublecross",
            ],
        },
    }
]

SQLITE_LOG_BYTES = 4 * 1024 * 1024
_database: dict[str, Any] = environment.database() or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "doublecross.sqlite3",
}
if "sqlite" in _database["ENGINE"]:
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
        # games/operations/checkpoints.py makes them instead, when the log is over its limit.
        f" PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={SQLITE_LOG_BYTES}",
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    # The pool doubles its pause until it gives up; giving up soon lets the next request try afresh.
    _pool: dict[str, Any] = {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 1}
    _pool["connection_class"] = environment.postgres_connection_class()
    # Planning a move's statements afresh would cost PostgreSQL more than running them.
    _prepared = {"server_side_binding": True, "prepare_threshold": 3}
    _database["OPTIONS"] = (
        {"pool": _pool, "connect_timeout": 5} | _prepared | _database.get("OPTIONS", {})
    )
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES: dict[str, dict[str, Any]] = {
    "local": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
CACHES["default"] = CACHES["local"]
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": [REDIS_URL],  # Django would split a string at a password's comma
        "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
    }

AUTH_USER_MODEL = "games.User"
PRIVACY_RULES = "config.privacy"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
] + [{"NAME": "games.services.tokens.RevokedWithPassword"}]
PASSWORD_HASHERS = ["games.runtime.passwords.PatientHasher"]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "games.web.sessions"
SESSION_COOKIE_AGE = 365 * 86_400
CSRF_FAILURE_VIEW = "games.web.errors.stale_form"
# A record may be 1 MB, and a pasted one triples when it is form-encoded.
MAX_REQUEST_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 1024 * 1024

MAIL_ENABLED = bool(environment.text("EMAIL_URL"))
globals().update(environment.mail())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text(
    "EMAIL_FROM", f"doublecross@{environment.mail_domain(SITE_URL)}"
)

LANGUAGE_CODE = "en"
LOCALE_PATHS = [DATA_DIR / "locale", languages.CATALOGUES]
LANGUAGES = languages.offered(LOCALE_PATHS[0])
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

STATIC_URL = f"/static/{folders.static_fingerprint()}/"
STATIC_ROOT = DATA_DIR / STATIC_URL.strip("/")
STATICFILES_DIRS = [folders.ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # The referee reports a database that is away once; the pool would for each connection.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "psycopg.pool": {"level": "ERROR"}},
}
