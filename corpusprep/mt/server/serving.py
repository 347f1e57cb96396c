"""Open a model and listen."""

import os
import socket
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import uvicorn

from corpusprep.errors import CorpusprepError
from corpusprep.mt.edits import Edits, edits_file
from corpusprep.mt.memory import MemorySettings
from corpusprep.mt.server.api import create_app
from corpusprep.mt.server.desk import Desk
from corpusprep.mt.server.guard import is_loopback
from corpusprep.mt.translator import Translator


def serve(
    model: str | os.PathLike[str],
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    token: str | None = None,
    edits: str | os.PathLike[str] | None = None,
    post_editors: Iterable[str | os.PathLike[str]] = (),
    memory: MemorySettings | None = None,
    overrides: str | os.PathLike[str] | None = None,
    on_listening: Callable[[str], None] = print,
) -> None:
    """Serve until interrupted. `on_listening` is told the URL; with port 0 the system picks a free one."""
    if not token and not is_loopback(host):
        raise CorpusprepError(f"others could reach {host or 'every address'}, so it needs a token: see --token")
    if token and not (token.isascii() and token.isprintable() and " " not in token):
        raise CorpusprepError("the token must be printable ASCII, without spaces")
    translator = Translator(model, memory=memory, overrides=overrides)
    file = Path(edits or edits_file(model))
    if file.resolve().is_relative_to(translator.model.path.resolve()):
        raise CorpusprepError(f"{file} is in the model folder, which training replaces: keep the edits elsewhere")
    with (
        _listening(host, port) as listener,
        closing(Desk(translator, Edits(file), list(map(Path, post_editors)))) as desk,
    ):
        config = uvicorn.Config(create_app(desk, token), log_level="warning", proxy_headers=False, ws="none")
        Thread(target=desk.warm_up, daemon=True).start()
        on_listening(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise CorpusprepError(f"cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio sets it only on sockets that it made
    return listener
