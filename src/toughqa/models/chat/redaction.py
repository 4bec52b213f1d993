"""Removes an endpoint's credentials from everything that is shown or stored."""

import logging
import re
from base64 import b64encode
from urllib.parse import parse_qsl, quote, unquote, urlsplit

_SECRET_PARAMETER = re.compile("key|token|secret|pass|auth|sig|code", re.IGNORECASE)
_HTTP_LOGGERS = ("openai", "httpx", "httpcore")


class Redactor(logging.Filter):
    """Redacts `key`, and any credentials in `url`, in texts and in log records."""

    def __init__(self, key: str, url: str) -> None:
        super().__init__()
        parts = urlsplit(url)
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        candidates = [key, password or user]
        if user or password:  # as the Authorization header encodes them
            candidates.append(b64encode(f"{user}:{password}".encode()).decode())
        candidates += [value for name, value in parse_qsl(parts.query) if _SECRET_PARAMETER.search(name)]
        # Local servers get placeholder keys such as "0" or "none", whose redaction would corrupt replies.
        secrets = [secret for secret in candidates if len(secret) >= 7]
        secret_forms = [
            form for secret in secrets for form in (secret, quote(secret), quote(secret, safe=""))
        ]
        self._secret_forms = sorted(secret_forms, key=len, reverse=True)

    def redact_text(self, text: str) -> str:
        """Return `text` with `[hidden]` for each secret."""
        for secret_form in self._secret_forms:
            text = text.replace(secret_form, "[hidden]")
        return text

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self.redact_text(record.getMessage()), None
        return True

    def redact_http_logs(self) -> None:
        """Filter the HTTP libraries' loggers, which log URLs and headers. Import those first."""
        for name in list(logging.root.manager.loggerDict):
            if self._secret_forms and name.startswith(_HTTP_LOGGERS):
                logging.getLogger(name).addFilter(self)
