import hashlib
import io
import random
import socket
import ssl
import tarfile
import zipfile
from pathlib import Path

import pytest
import trustme

from dress.data import transfer
from dress.errors import UserError
from dress.stages import download as stage
from tests.data.serving import serving
from tests.support import make_job

CONTENT = random.Random(1).randbytes(600_000)
SHA256 = hashlib.sha256(CONTENT).hexdigest()
STEP = 64 * 1024


@pytest.fixture(autouse=True)
def waits(monkeypatch, tmp_path):
    """The seconds that a download would have slept."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DRESS_DATA", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    slept = []
    monkeypatch.setattr(transfer, "sleep", slept.append)
    return slept


@pytest.fixture
def server():
    with serving() as server:
        server.files["/f"] = CONTENT
        yield server


def fetch(*addresses, name="f", folder="job", **fields):
    file = {"addresses": addresses, "local": f"mirror/owner/repo/{name}", **fields}
    job = make_job(Path(folder), {"files": {name: file}})
    stage.run(job)
    return job.out / name


def refusal(*addresses, **fields):
    with pytest.raises(UserError) as error:
        fetch(*addresses, **fields)
    assert not [path for path in Path().glob("*/out/**/*") if path.is_file()]
    return str(error.value)


def put_in_dress_data(monkeypatch, content):
    path = Path("local/mirror/owner/repo/f")
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    monkeypatch.setenv("DRESS_DATA", "local")
    return path


def test_a_redirect_is_followed(server):
    server.mishaps["/old"] = [(302, {"Location": "/f"})]
    assert fetch(f"{server.address}/old", sha256=SHA256).read_bytes() == CONTENT


def test_a_redirect_loop_is_a_message(server):
    server.mishaps["/f"] = [(302, {"Location": "/f"})] * 40
    assert "redirects" in refusal(f"{server.address}/f")


def test_404_is_not_retried_and_the_next_address_is_tried(server, waits):
    assert "HTTP 404" in refusal(f"{server.address}/gone")
    assert fetch(f"{server.address}/gone", f"{server.address}/f").read_bytes() == CONTENT
    assert not waits


def test_server_errors_are_retried_with_growing_waits(server, waits):
    server.mishaps["/f"] = [(500, {}), (503, {"Retry-After": "soon"}), (500, {})]
    assert fetch(f"{server.address}/f", sha256=SHA256).read_bytes() == CONTENT
    assert waits == [1, 2, 4]


def test_retries_end(server):
    server.mishaps["/f"] = [(500, {})] * 20
    assert "HTTP 500" in refusal(f"{server.address}/f")
    assert len(server.requests) == transfer.ATTEMPTS


def test_retry_after_is_obeyed_unless_it_is_very_long(server, waits):
    server.mishaps["/f"] = [(429, {"Retry-After": 17}), (429, {"Retry-After": 3600})]
    assert "try again in 3600 seconds" in refusal(f"{server.address}/f")
    assert waits == [17]


def test_dropped_connections_resume_as_long_as_they_make_progress(server):
    server.mishaps["/f"] = [STEP] * 8
    assert fetch(f"{server.address}/f", sha256=SHA256).read_bytes() == CONTENT
    assert [start for _, start in server.requests] == [STEP * step for step in range(9)]


def secure_server(monkeypatch, host="127.0.0.1", is_trusted=True):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(host).configure_cert(tls)
    (authority if is_trusted else trustme.CA()).cert_pem.write_to_path("trusted.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "trusted.pem")
    return serving(tls)


def test_a_secure_connection_that_drops_is_tried_again(monkeypatch, waits):
    with secure_server(monkeypatch) as server:
        server.files["/f"], server.mishaps["/f"], server.hang_ups = CONTENT, [STEP], 2
        assert fetch(f"{server.address}/f", sha256=SHA256).read_bytes() == CONTENT
    assert waits == [1, 2, 1]


@pytest.mark.parametrize("fault", [{"is_trusted": False}, {"host": "other.test"}])
def test_a_bad_certificate_is_final(monkeypatch, waits, fault):
    with secure_server(monkeypatch, **fault) as server:
        assert "certificate cannot be verified" in refusal(f"{server.address}/f")
    assert not waits


def test_a_server_that_cannot_resume_starts_again(server):
    server.resumes, server.mishaps["/f"] = False, [STEP]
    assert fetch(f"{server.address}/f").read_bytes() == CONTENT


@pytest.mark.parametrize("later", [CONTENT, CONTENT[::-1]], ids=["same", "changed"])
def test_a_later_run_resumes_but_never_joins_two_versions(server, later):
    server.mishaps["/f"] = [STEP, (404, {})]
    refusal(f"{server.address}/f")
    server.files["/f"] = later
    assert fetch(f"{server.address}/f").read_bytes() == later
    assert server.requests[-1] == ("/f", STEP)


@pytest.mark.parametrize("left", [b"junk", CONTENT + b"junk"], ids=["short", "long"])
def test_a_damaged_partial_file_is_fetched_afresh(server, left):
    server.mishaps["/f"] = [STEP, (404, {})]
    refusal(f"{server.address}/f")
    next(Path("job/work").rglob("*.partial")).write_bytes(left)
    assert fetch(f"{server.address}/f", sha256=SHA256).read_bytes() == CONTENT


@pytest.mark.parametrize("content", [CONTENT[:-1], CONTENT[::-1]], ids=["cut off", "altered"])
def test_other_bytes_are_refused_with_both_checksums(server, content):
    server.files["/f"] = content
    message = refusal(f"{server.address}/f", sha256=SHA256)
    assert SHA256 in message and hashlib.sha256(content).hexdigest() in message


def test_a_git_checksum_is_checked(server):
    known = "ce013625030ba8dba906f756967f9e9ca394464a"  # echo hello | git hash-object --stdin
    assert known in refusal(f"{server.address}/f", git_sha1=known)
    server.files["/f"] = b"hello\n"
    assert fetch(f"{server.address}/f", git_sha1=known).read_bytes() == b"hello\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\n<!DOCTYPE html><p>Sign in", "web page"), (b"", "empty"), (b"PK\3\4cut", "whole zip")],
)
def test_junk_is_refused_and_not_recorded_without_a_checksum(server, content, cause):
    server.files["/f"] = content
    assert cause in refusal(f"{server.address}/f", name="f.zip")
    assert not stage.FIRST_USE.exists()


def test_a_checksum_is_recorded_at_first_use_and_then_held_to(server, caplog):
    fetch(f"{server.address}/f", folder="first").unlink()
    assert "No checksum is known for f" in caplog.text
    server.files["/f"] = CONTENT[::-1]
    message = refusal(f"{server.address}/f")
    assert SHA256 in message and "results/checksums/mirror/owner/repo/f.sha256" in message


def test_dress_data_comes_before_the_network_and_is_left_in_place(server, monkeypatch):
    local = put_in_dress_data(monkeypatch, CONTENT)
    assert fetch(f"{server.address}/f", sha256=SHA256).read_bytes() == local.read_bytes()
    assert not server.requests


def test_dress_data_is_verified_too(server, monkeypatch):
    local = put_in_dress_data(monkeypatch, b"other")
    assert f"{local} cannot be used" in refusal(f"{server.address}/f", sha256=SHA256)


def test_without_a_network_the_message_says_which_file_to_put_where(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{closed.getsockname()[1]}/f"
        assert "DIR/mirror/owner/repo/f and set DRESS_DATA=DIR" in refusal(address)
        monkeypatch.setenv("DRESS_DATA", "local")
        message = refusal(address, sha256=SHA256)
        assert f"{address} (no connection)" in message and "local/mirror/owner/repo/f" in message
        put_in_dress_data(monkeypatch, CONTENT)
        assert fetch(address, sha256=SHA256).read_bytes() == CONTENT


def test_a_download_past_the_limit_is_refused(server, monkeypatch):
    monkeypatch.setattr(transfer, "MAX_BYTES", 1000)
    assert "limit of 1,000 bytes" in refusal(f"{server.address}/f")


def archive(kind, *names, link=None):
    buffer = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(buffer, "w") as file:
            for name in names:
                file.writestr(name, "text")
        return buffer.getvalue()
    with tarfile.open(fileobj=buffer, mode="w:gz") as file:
        for name in names:
            member = tarfile.TarInfo(name)
            if link:
                member.type, member.linkname = tarfile.SYMTYPE, link
            else:
                member.size = 4
            file.addfile(member, io.BytesIO(b"text"))
    return buffer.getvalue()


@pytest.mark.parametrize("kind", ["zip", "tar"])
def test_an_archive_is_unpacked(server, kind):
    server.files["/f"] = archive(kind, "a/b.txt", "./c.txt")
    folder = fetch(f"{server.address}/f", unpack=True)
    assert (folder / "a/b.txt").read_text() == (folder / "c.txt").read_text() == "text"


@pytest.mark.parametrize("kind", ["zip", "tar"])
@pytest.mark.parametrize("name", ["../out.txt", "a/../../out.txt", "..\\out.txt", "{}/out.txt"])
def test_a_member_outside_its_folder_is_refused(server, tmp_path, kind, name):
    server.files["/f"] = archive(kind, "fine.txt", name.format(tmp_path))
    assert "points outside its folder" in refusal(f"{server.address}/f", unpack=True)
    assert not list(tmp_path.rglob("*out.txt"))


def test_links_broken_archives_and_huge_ones_are_refused(server, monkeypatch):
    monkeypatch.setattr("dress.data.download.MAX_UNPACKED_BYTES", 7)
    cases = {
        "link": archive("tar", "a", link=".."),
        "whole": archive("tar", "a")[:40],
        "cannot be unpacked": archive("zip", "."),
        "limit": archive("zip", "a", "b"),
    }
    for cause, content in cases.items():
        server.files["/f"] = content
        assert cause in refusal(f"{server.address}/f", name=f"f{len(content)}", unpack=True)
