import os
import time
from itertools import count
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dress.errors import UserError
from dress.text import reading
from dress.text.reading import read_lines, read_parallel, stream_lines
from dress.text.streaming import ready_batches
from dress.text.writing import write_lines

LINES = ["The café’s door.", "", "  two  spaces ", "last"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("ends_in_newline", [True, False])
def test_lines_are_the_same_however_saved(tmp_path, encoding, newline, ends_in_newline):
    (tmp_path / "f").write_bytes((newline.join(LINES) + newline * ends_in_newline).encode(encoding))
    assert read_lines(tmp_path / "f") == LINES


@given(st.lists(st.text("ab é\u2028\u2029\f\v\x85\x1c😀\t")))
def test_only_a_newline_ends_a_line(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "lines.txt"
    write_lines(path, lines)
    assert read_lines(path) == lines


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["£", "£5", "ñ", "El niño", "Zoë", "“Go”", "€", "½ × ¾", "25 µg"])
def test_a_short_text_is_not_guessed_at(tmp_path, text, encoding):
    (tmp_path / "f").write_bytes(text.encode(encoding))
    assert read_lines(tmp_path / "f") == [text]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_newline_byte_inside_a_wide_character_ends_no_line(tmp_path, encoding):
    (tmp_path / "f").write_bytes("\ufeffa 上 Ċ\nb\n".encode(encoding))
    assert read_lines(tmp_path / "f") == ["a 上 Ċ", "b"]


def test_joined_files_may_differ_in_encoding(tmp_path, caplog):
    (tmp_path / "f").write_bytes("é\n".encode() + b"it\x92s\n" + "é".encode("utf-8-sig"))
    assert read_lines(tmp_path / "f") == ["é", "it’s", "é"]
    assert "line 2: not UTF-8" in caplog.text


def test_a_pipe_gives_each_line_as_it_arrives():
    ends = os.pipe()
    with open(ends[0], "rb") as source, open(ends[1], "wb", buffering=0) as sink:
        lines = stream_lines(source, "pipe")
        for line, encoding in [("plain", "ascii"), ("£5", "cp1252"), ("niño", "utf-8")]:
            sink.write(f"{line}\r\n".encode(encoding))
            assert next(lines) == line


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"fine line\nbad\0line\n", "line 2: not text"),
        (b"fine line\nbad\x81line\n", "line 2: not text"),
        ("no mark".encode("utf-16-le"), "UTF-16 with a byte-order mark"),
        (b"PK\x03\x04 zipped", "archive, PDF or office document"),
        (b"ok\n" + b"x" * 1_000_001, "line 2: longer than the limit of 1,000,000"),
        ("cut off".encode("utf-16")[:-1], "not text"),
    ],
    ids=["zero", "stray", "unmarked", "zip", "long", "cut"],
)
def test_what_is_not_text_is_refused(tmp_path, content, message):
    (tmp_path / "f").write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_lines(tmp_path / "f")


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "f").open("wb") as file:
        file.truncate(reading.MAX_FILE_BYTES + 1)
    with pytest.raises(UserError, match="the limit is 2,147,483,648"):
        read_lines(tmp_path / "f")


def test_unequal_files_are_both_named(tmp_path):
    write_lines(tmp_path / "a", "xyz")
    write_lines(tmp_path / "b", "xy")
    with pytest.raises(UserError, match=r"b has 2 lines but .*a has 3"):
        read_parallel([tmp_path / "a", tmp_path / "b"])


def test_a_failed_write_leaves_the_old_file(tmp_path):
    write_lines(tmp_path / "f", ["old"])
    with pytest.raises(ZeroDivisionError):
        write_lines(tmp_path / "f", (str(1 / number) for number in (1, 0)))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old\n"]


def test_batches_read_only_a_little_ahead_of_an_endless_input():
    numbers = count()
    first = next(ready_batches(map(str, numbers)))
    assert first == [str(number) for number in range(len(first))]
    assert next(numbers) < 600


def test_a_line_is_handed_over_before_the_next_arrives_and_errors_come_last():
    answered = Event()

    def typed():
        yield "one"
        answered.wait()
        yield "two"
        raise UserError("bad line")

    batches = ready_batches(typed())
    assert next(batches) == ["one"]
    answered.set()
    assert next(batches) == ["two"]
    with pytest.raises(UserError, match="bad line"):
        next(batches)


def test_a_files_batches_do_not_depend_on_how_soon_its_lines_come():
    def slowly():
        for number in range(300):
            time.sleep(0.01 * (number < 3))
            yield str(number)

    assert [len(batch) for batch in ready_batches(slowly(), wait=True)] == [256, 44]
