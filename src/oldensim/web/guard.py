"""What every request passes first. Other sites' pages can reach loopback, so only our own may ask."""

from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from oldensim.content.files import MAX_BYTES
from oldensim.speech import LANGUAGES, speaking

MAX_REQUEST = 2**20
FILES = "/api/files"  # the one route that takes more
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_DOCS_POLICY = f"{_POLICY}; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'"  # as Swagger UI needs


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request, path = Request(scope), scope["path"]

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _DOCS_POLICY if path == "/docs" else _POLICY
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Cache-Control"] = "no-store" if path.startswith("/api") else "no-cache"
            await send(message)

        app = RequestBodyLimitMiddleware(self.app, MAX_BYTES if path == FILES else MAX_REQUEST)
        refusal = _refusal(request)
        code = request.query_params.get("lang", "en")
        with speaking(code if code in LANGUAGES else "en"):
            await (JSONResponse({"detail": refusal}, 403) if refusal else app)(scope, receive, send_guarded)


def _refusal(request: Request) -> str | None:
    headers = request.headers
    host = headers.get("host", "").lower()
    if host.partition(":")[0] not in ("127.0.0.1", "localhost"):
        return "the Host must be 127.0.0.1 or localhost"
    foreign = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
    if headers.get("origin", f"http://{host}") != f"http://{host}" or (foreign and request.url.path.startswith("/api")):
        return "requests from another Origin are refused"
    return None
