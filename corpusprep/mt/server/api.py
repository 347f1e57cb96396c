"""The routes."""

import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from corpusprep.errors import CorpusprepError
from corpusprep.formats.mtcn import is_mtcn
from corpusprep.formats.tmx import write_tmx
from corpusprep.mt.differences import differences
from corpusprep.mt.effort import Effort
from corpusprep.mt.layout import Layout
from corpusprep.mt.records import Origin, Sentence, Translation
from corpusprep.mt.server import schemas
from corpusprep.mt.server.desk import Desk, QueriedEdit
from corpusprep.mt.server.guard import Guard
from corpusprep.version import __version__

_STATIC = Path(__file__).parent / "static"
_SHORT = 5000  # characters
_TMX = "application/x-tmx+xml"


async def _desk(request: Request) -> Any:
    return request.app.state.desk


TheDesk = Annotated[Desk, Depends(_desk)]
routes = APIRouter(responses={"4XX": {"model": schemas.Refusal}})


def create_app(desk: Desk, token: str | None = None) -> FastAPI:
    """The API and the page. FastAPI's own pages are off, since they load their scripts from elsewhere."""
    app = FastAPI(
        title="corpusprep",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_lifespan,
    )
    app.state.desk, app.state.short_texts, app.state.long_texts = desk, CapacityLimiter(2), CapacityLimiter(1)
    app.include_router(routes)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Guard, token=token)
    for kind in (CorpusprepError, RequestValidationError, OSError):
        app.add_exception_handler(kind, _refusal)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    """After SIGTERM, nothing runs once uvicorn has returned."""
    yield
    app.state.desk.close()


async def _refusal(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, QueriedEdit):
        return JSONResponse({"detail": str(error), "values": error.values, "can_insist": error.can_insist}, 409)
    if isinstance(error, RequestValidationError):
        causes = (
            f"{'.'.join(map(str, found['loc'][1:])) or 'the body, as application/json'}: {found['msg']}"
            for found in error.errors()[:5]
        )
        return JSONResponse({"detail": "; ".join(causes)}, 422)
    if isinstance(error, OSError):
        return JSONResponse({"detail": f"the server cannot use its files: {error.strerror}"}, 503)
    return JSONResponse({"detail": str(error)}, 422)


@routes.get("/", include_in_schema=False)
def page() -> FileResponse:
    return FileResponse(_STATIC / "index.html")


@routes.get("/health")
async def health(desk: TheDesk) -> schemas.Health:
    """Whether the server is up, and what it translates."""
    directions = [(direction.src, direction.tgt) for direction in desk.translator.model.directions]
    return schemas.Health(directions=directions, learning=desk.post_editors())


@routes.post("/translate", response_model=schemas.TextAnswer, response_model_exclude_none=True)
async def translate(body: schemas.TextRequest, request: Request) -> dict[str, Any]:
    """Translate a text or a whole MTCN bulletin."""
    return (await _in_turn([body.text], body, request.app))[0]


@routes.post("/translate/batch", response_model=schemas.BatchAnswer, response_model_exclude_none=True)
async def translate_batch(body: schemas.BatchRequest, request: Request) -> dict[str, Any]:
    """Translate several texts, each alone."""
    return {"translations": await _in_turn(body.texts, body, request.app)}


async def _in_turn(texts: list[str], asked: schemas.Asking, app: FastAPI) -> list[dict[str, Any]]:
    """More threads would only fight for the interpreter. Long texts queue apart, so that they hold up no bulletin."""
    lane = app.state.short_texts if sum(map(len, texts)) + len(texts) < _SHORT else app.state.long_texts
    return await to_thread.run_sync(_answers, texts, asked, app.state.desk, limiter=lane)


def _answers(texts: list[str], asked: schemas.Asking, desk: Desk) -> list[dict[str, Any]]:
    return [
        found.as_json(asked.mtcn or is_mtcn(text))
        | {"document": sha256(" ".join(text.split()).encode()).hexdigest()[:16]}
        for text, found in zip(texts, desk.translate(texts, asked.to, asked.edits), strict=True)
    ]


@routes.post("/check", response_model=list[schemas.Marked])
def check(body: schemas.CheckRequest, desk: TheDesk) -> list[dict[str, Any]]:
    """Find the unknown and the misspelt words of a source."""
    return [mark._asdict() for mark in desk.aid(desk.translator.model.direction(body.to)).marks(body.text)]


@routes.post("/differences", response_model=list[schemas.Difference])
def compare(body: schemas.DifferencesRequest) -> list[dict[str, Any]]:
    """Compare two texts word by word. Each changed run is one change, as the effort counts them."""
    return [piece._asdict() for piece in differences(body.old, body.new)]


@routes.post("/edits", response_model=schemas.StoredEdit, responses={409: {"model": schemas.Queried}})
def confirm(body: schemas.EditRequest, desk: TheDesk) -> dict[str, Any]:
    """Store a reviser's translation, and learn from it. It is on the disk when this answers."""
    return desk.confirm(
        body.source, body.to, body.edited, body.shown, body.reviser, body.document, body.insist
    )._asdict()


@routes.get("/edits", response_model=schemas.EditList)
def list_edits(
    desk: TheDesk, limit: Annotated[int | None, Query(ge=0)] = None, offset: Annotated[int, Query(ge=0)] = 0
) -> dict[str, Any]:
    """The edits that stand, newest first."""
    edits = desk.standing()[::-1]
    return {"total": len(edits), "edits": [edit._asdict() for edit in edits[offset:][:limit]]}


@routes.delete("/edits/{number}")
def withdraw(number: int, desk: TheDesk) -> dict[str, int]:
    """Withdraw an edit, and unlearn it."""
    if not desk.withdraw(number):
        raise HTTPException(404, f"no edit {number} stands")
    return {"withdrawn": number}


@routes.get("/edits/export", response_class=Response)
def export_edits(desk: TheDesk) -> Response:
    """The last edit of each source as TMX, to build a corpus from."""
    return _attachment("edits.tmx", _written(lambda file: desk.edits.export(file, desk.translator.model.languages)))


@routes.get("/effort")
def effort(desk: TheDesk, document: str | None = None) -> Effort:
    """Changes for each bulletin and agreement between revisers, over all the edits or those of one document."""
    return desk.effort(document)


@routes.post("/download", response_class=Response)
def download(body: schemas.DownloadRequest, desk: TheDesk) -> Response:
    """A revised translation as a file."""
    direction, layout = desk.translator.model.direction(body.to), Layout.of(body.text)
    if body.format == "tmx":
        rows = [
            {"src": s.source, "tgt": s.text, "issued": None, "collection": "", "origin": ""} for s in body.sentences
        ]
        return _attachment(
            "translation.tmx", _written(lambda file: write_tmx(rows, (direction.src, direction.tgt), file))
        )
    if {sentence.block for sentence in body.sentences} != set(range(len(layout.blocks))):
        raise CorpusprepError("the sentences are not those of this text: translate it again")
    revised = Translation(layout, [[] for _ in layout.blocks], direction.tgt)
    for sentence in body.sentences:
        revised.blocks[sentence.block].append(
            Sentence(sentence.source, " ".join(sentence.text.splitlines()), Origin.MEMORY)
        )
    name, text = ("translation.txt", revised.text) if body.format == "text" else ("translation.mtcn.txt", revised.mtcn)
    return _attachment(name, text.removesuffix("\n").encode() + b"\n")


def _written(write: Callable[[Path], object]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder, "file"))
        return Path(folder, "file").read_bytes()


def _attachment(name: str, content: bytes) -> Response:
    kind = _TMX if name.endswith(".tmx") else "text/plain"
    return Response(content, media_type=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})
