"""Redis and the mail server."""

import smtplib
import ssl

from django.conf import settings
from django.core.mail import get_connection, send_mail

from games.services.mail import reply_in


def redis_answers() -> str | None:
    import redis

    try:
        with redis.from_url(settings.REDIS_URL, socket_timeout=3, socket_connect_timeout=3) as it:
            it.ping()
    except redis.AuthenticationError:
        return "Redis refused the password: correct it in REDIS_URL."
    except (redis.ConnectionError, redis.TimeoutError):
        return "No Redis answers at REDIS_URL: start it, or correct the host and port."
    except (redis.RedisError, ValueError, TypeError):
        return "Redis refused REDIS_URL's database number, user or options: correct them."
    return None


def mail_leaves(test_address: str = "") -> str | None:
    """Signs in to the mail server. With an address, it also sends a message there."""
    if not settings.MAIL_ENABLED:
        return "No mail server is set up: set EMAIL_URL."
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT or 25}"
    try:
        with get_connection() as session:
            if test_address:
                subject, body = f"A test from {settings.SITE_NAME}", "This site can send mail."
                send_mail(subject, body, None, [test_address], connection=session)
    except smtplib.SMTPAuthenticationError:
        return "The mail server refused the user or password: correct them in EMAIL_URL."
    except smtplib.SMTPSenderRefused:
        return f"The mail server refused mail from {settings.DEFAULT_FROM_EMAIL}: set EMAIL_FROM."
    except ssl.SSLCertVerificationError:
        return f"The TLS certificate of {server} cannot be verified: use the name that it has."
    except (smtplib.SMTPRecipientsRefused, smtplib.SMTPResponseException) as error:
        code, words = reply_in(error)
        return f"The mail server refused with {code} {words!r}: check the address and EMAIL_URL."
    except ValueError:
        return f"The mail server refused {test_address}: check it, and EMAIL_URL's user."
    except (smtplib.SMTPNotSupportedError, ssl.SSLError):
        return (
            f"{server} does not offer the TLS or sign-in that EMAIL_URL asks for: use smtp+tls://"
            " for port 587, and smtps:// for 465."
        )
    except OSError:
        return f"No mail server answers at {server}: correct EMAIL_URL's scheme, host and port."
    return None
