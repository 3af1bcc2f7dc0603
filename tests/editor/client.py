"""A language client, for the tests and the benchmark."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

Message = dict[str, Any]


def frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Client:
    def __init__(self, tsat: str | Path, folder: Path) -> None:
        self.folder = folder
        self.process = subprocess.Popen([tsat, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder)
        self.marks: dict[str, Message] = {}
        self.count = 0
        self._inbox: queue.Queue[Message | None] = queue.Queue()
        threading.Thread(target=self._listen, args=[self.process.stdout], daemon=True).start()
        self.request("initialize", {"capabilities": {}})

    def _listen(self, stream: IO[bytes]) -> None:
        with stream:
            while header := stream.readline():
                self._inbox.put(json.loads(stream.read(int(header.split(b":")[1]) + 2)))
        self._inbox.put(None)

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, **message: object) -> None:
        self.write(frame(json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()))

    def wait_for(self, is_wanted: Callable[[Message], bool]) -> Message:
        while True:
            message = self._inbox.get(timeout=120)
            assert message is not None, "the server has ended"
            if message.get("method") == "textDocument/publishDiagnostics":
                self.marks[message["params"]["uri"]] = message["params"]
            if is_wanted(message):
                return message

    def request(self, method: str, params: object) -> Message:
        self.count += 1
        self.send(id=self.count, method=method, params=params)
        return self.wait_for(lambda message: message.get("id") == self.count)

    def uri(self, name: str) -> str:
        return (self.folder / name).as_uri()

    def open(self, name: str, text: str) -> None:
        self.count += 1
        document = {"uri": self.uri(name), "languageId": "tsat", "version": self.count, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})

    def change(self, name: str, text: str, **where: object) -> int:
        self.count += 1
        document = {"uri": self.uri(name), "version": self.count}
        self.send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": [where | {"text": text}]})
        return self.count

    def ask(self, method: str, name: str, line: int = 0, character: int = 0, **more: object) -> Message:
        place = {"textDocument": {"uri": self.uri(name)}, "position": {"line": line, "character": character}}
        return self.request("textDocument/" + method, place | more)

    def marks_with(self, name: str, codes: list[str], version: int | None = None) -> list[Message]:
        """Waits until the file's diagnostics have just these codes."""
        def are_there(_: object = None) -> bool:
            published = self.marks.get(self.uri(name))
            return published is not None and version in (None, published.get("version")) and sorted(mark["code"] for mark in published["diagnostics"]) == codes

        if not are_there():
            self.wait_for(are_there)
        marks: list[Message] = self.marks[self.uri(name)]["diagnostics"]
        return marks

    def close(self) -> int:
        self.request("shutdown", None)
        self.send(method="exit")
        assert self.process.stdin
        self.process.stdin.close()
        return self.process.wait(timeout=120)
