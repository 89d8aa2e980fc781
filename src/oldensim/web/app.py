"""The routes, the page, and errors as JSON."""

import json
import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from oldensim.content.files import place
from oldensim.errors import BadInput
from oldensim.lab.hosting.bout import Secret
from oldensim.lab.hosting.shelf import Full, Missing
from oldensim.web.api import about, audits, battles, catalogue, duels, files, game, jobs, named, openings, setups
from oldensim.web.guard import Guard
from oldensim.web.served import Served

_PAGE = Path(__file__).with_name("page")
_KINDS = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES: dict[type, int] = {Secret: 403, Missing: 404, Full: 429}
_MAX_MESSAGE = 2000
_ABOUT = """Add `?lang=zh` to any request for Chinese. A refusal is `{"detail": "the reason"}`.

To play as a bot: `POST /api/battles` with a seat of `"bot"`, then `GET /api/battles/{id}/legal` and
`POST /api/battles/{id}/actions` until there is an outcome."""


def routes() -> FastAPI:
    app = FastAPIOffline(
        title="oldensim",
        version=version("oldensim"),
        description=_ABOUT,
        redoc_url=None,
        favicon_url="/icon.svg",
        swagger_ui_parameters={"validatorUrl": None},
    )
    for subject in (about, battles, files, jobs, catalogue, openings, duels, audits, setups, named, game):
        app.include_router(subject.router, prefix="/api")
    return app


def make_app(served: Served) -> FastAPI:
    for suffix, kind in _KINDS.items():  # the Windows registry may say otherwise, and the browser then refuses them
        mimetypes.add_type(kind, suffix)
    app = routes()
    app.state.served = served
    app.mount("/", StaticFiles(directory=_PAGE, html=True))
    app.add_exception_handler(BadInput, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.add_middleware(Guard)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    message, status = str(error), _STATUSES.get(type(error), 400)
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        message, status = f"{place(fault['loc'][1:]) or fault['loc'][0]}: {fault['msg']}", 422
    return Response(json.dumps({"detail": message[:_MAX_MESSAGE]}), status, media_type="application/json")
