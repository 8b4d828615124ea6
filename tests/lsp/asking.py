"""Requests at a cursor, which the tests write as `‸`."""

import re
from contextlib import suppress

from lsprotocol import types as lsp

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def units(text, encoding="utf-16"):
    codec, width = CODECS[encoding]
    return len(text.encode(codec)) // width


def covered(text, span, encoding="utf-16"):
    """The text that an editor would underline."""
    codec, width = CODECS[encoding]
    assert span.start.line == span.end.line
    line = re.split("\r\n|\n", text)[span.start.line].encode(codec)
    return line[span.start.character * width : span.end.character * width].decode(codec)


def at(editor, file, marked, encoding="utf-16"):
    editor.type(file, marked.replace("‸", ""))
    lines = marked.partition("‸")[0].split("\n")
    position = lsp.Position(len(lines) - 1, units(lines[-1], encoding))
    return {"text_document": lsp.TextDocumentIdentifier(editor.uri(file)), "position": position}


def completions(editor, file, marked):
    answer = editor.request(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionParams(**at(editor, file, marked)))
    return answer.items if answer else []


def hover(editor, file, marked, encoding="utf-16"):
    return editor.request(lsp.TEXT_DOCUMENT_HOVER, lsp.HoverParams(**at(editor, file, marked, encoding)))


def agrees_with_lint(editor, base):
    """`base` holds on disk what the editor has. Its text must have no astral character."""

    def shown():
        return sorted(
            (file, each.range.start.line + 1, each.range.start.character + 1, each.code, each.message)
            for file, params in editor.shown.items()
            for each in params.diagnostics
        )

    expected = sorted(
        (each["file"], each["line"], each["column"], each["rule"], f"{each['message']}\n{each['hint']}")
        for each in base.findings()
    )
    with suppress(TimeoutError):
        editor.until(lambda: shown() == expected, patience=30)
    assert shown() == expected
