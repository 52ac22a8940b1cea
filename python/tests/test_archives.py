"""Archives that Python's own library wrote, and pages that Kaggle's did."""

import io
import json
import struct
import tarfile
import zipfile

import kaggle_environments
import numpy as np
import pandas
import pytest
from games import found
from linecall import connect


def stored(write):
    write(out := io.BytesIO())
    return out.getvalue()


FILES = {
    "a/1.txt": b"4455667\n44\n",
    "a/2.parquet": stored(pandas.DataFrame({"moves": [[3, 3, 4]]}).to_parquet),
    "b.npz": stored(lambda out: np.savez(out, moves=[[0, 1, 2, 3, -1]])),
    "c" * 120 + ".xlsx": stored(pandas.DataFrame({"moves": ["12345"]}).to_excel),
    "notes.md": b"4",
    "__MACOSX/._a.txt": b"\0\0",
    "again.zip": b"4",
}
LENGTHS = [7, 2, 3, 4, 5]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return out.getvalue()


def tarred(files, mode):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode=mode) as archive:
        for name, contents in files.items():
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(contents)
            archive.addfile(member, io.BytesIO(contents))
    return out.getvalue()


@pytest.fixture
def read(tmp_path):
    def lengths(contents, name="archive"):
        (tmp_path / name).write_bytes(contents)
        reports = found(connect.audit_files(tmp_path / name))
        return [report if isinstance(report, str) else report[2] for report in reports]

    return lengths


@pytest.mark.parametrize("kind", ["zip", "w", "w:gz", "w:bz2", "w:xz"])
def test_an_archive_is_walked_as_a_folder_is(kind, read, tmp_path, caplog):
    whole = zipped(dict(reversed(FILES.items()))) if kind == "zip" else tarred(FILES, kind)
    assert read(whole) == LENGTHS
    assert all(f"`{name}`" in caplog.text for name in ("notes.md", "again.zip", "__MACOSX/._a.txt"))
    assert next(connect.audit_files(tmp_path / "archive")).source.endswith("archive/a/1.txt")


def test_a_folder_skips_archives_pages_and_notebooks(tmp_path, caplog):
    for name in "a.zip", "b.tar.gz", "c.html", "d.ipynb", "e.txt":
        (tmp_path / name).write_text("44")
    assert len(list(connect.audit_files(tmp_path))) == 1
    assert "only if it is named: `a.zip`, `b.tar.gz`, `c.html` and `d.ipynb`" in caplog.text


def test_a_cut_archive_keeps_its_first_members(read):
    files = {"a.txt": b"44\n", "b.txt": b"445\n"}
    assert read(zipped(files)[:-30]) == [2, 3, "cut_short"]
    assert read(tarred(files, "w")[:1024]) == [2, "cut_short"]
    assert read(tarred(files, "w")[:1538]) == [2, "cut_short"]
    assert read(zipped(files, zipfile.ZIP_STORED).replace(b"44\n", b"45\n"))[-2:] == ["io", 3]


def test_an_encrypted_member_and_a_bomb_are_refused_alone(read):
    archive = bytearray(zipped({"a.txt": b"4", "b.txt": b"4\n" * (30 << 20), "c.txt": b"445"}))
    assert read(archive) == [1, "limit", 3]
    index = archive.index(b"PK\1\2")
    archive[6] = archive[index + 8] = 1
    assert read(archive) == ["encrypted", "limit", 3]
    # A bomb that gives a small size.
    struct.pack_into("<I", archive, archive.index(b"PK\1\2", index + 1) + 24, 10)
    assert read(archive) == ["encrypted", "io", 3]
    assert read(zipped({"a.txt": zipped({"b.txt": b"4"}), "c.txt": b"4"})) == ["not_records", 1]


def test_episodes_in_pages_notebooks_and_bare_steps(read, tmp_path):
    games = []
    for columns in (3, 4), (2, 2):
        games.append(env := kaggle_environments.make("connectx"))
        env.run([lambda _, __, column=column: column for column in columns])
    pages = [env.render(mode="html") for env in games]
    frames = [f'<iframe srcdoc="{page.replace(chr(34), "&quot;")}"></iframe>' for page in pages]
    outputs = [{"data": {"text/html": frame.splitlines(keepends=True)}} for frame in frames]
    notebook = {"cells": [{"cell_type": "code", "outputs": outputs}], "nbformat": 4}
    assert read(pages[0].encode()) == [7]
    assert read(json.dumps(notebook, indent=1).encode()) == read("".join(frames).encode()) == [7, 6]
    assert read("\n".join(json.dumps(env.steps) for env in games).encode()) == [7, 6]
    assert found(map(connect.audit, (env.steps for env in games))) == [
        (None, 1, 7, []),
        (None, 2, 6, []),
    ]
    assert read(pages[0][: pages[0].rindex('"steps"')].encode()) == ["bad_json"]
    assert read(b'{"cells": [], "nbformat": 4}') == read(b"<html></html>") == ["not_records"]
