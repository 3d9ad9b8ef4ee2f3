"""A tiny Stanza model, trained on generated sentences, and a loopback server that offers it.

Import both fixtures into a test module. `stanza_folder` suits `anonymize.model`; `stanza_host`
is the environment that makes the `fetch` stage download from the server.
"""

import hashlib
import itertools
import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

PEOPLE = ["Ada Marsh", "Tom Reed", "Lena"]
PLACES = ["Oslo", "Cape Town", "Peru"]
FIRMS = ["Acme", "Globex Works"]


def _labelled(text, label=None):
    return [
        {"text": word, "ner": f"{'I' if index else 'B'}-{label}" if label else "O"}
        for index, word in enumerate(text.split())
    ]


def _sentences():
    for person, place, firm in itertools.product(PEOPLE, PLACES, FIRMS):
        who, where = _labelled(person, "PERSON"), _labelled(place, "GPE")
        yield who + _labelled("joined") + _labelled(firm, "ORG") + _labelled(".")
        yield who + _labelled("left") + where + _labelled("in") + _labelled("May 1990", "DATE")
        yield _labelled("The rain ( in") + where + _labelled(") is cold .")


def train_stanza_model(folder, more_flags=""):
    import torch
    from stanza.models import ner_tagger
    from stanza.models.common.doc import Document
    from stanza.models.ner.data import DataLoader
    from stanza.models.ner.trainer import Trainer

    flags = "--shorthand en_tiny --no_pretrain --no_char --word_emb_dim 16 --hidden_dim 16"
    arguments = ner_tagger.parse_args(
        f"{flags} {more_flags} --optim adam --lr 0.05 --dropout 0".split()
    )
    torch.manual_seed(1)
    batches = DataLoader(Document(list(_sentences())), 64, arguments)
    trainer = Trainer(args=arguments, vocab=batches.vocab, device="cpu")
    for _ in range(40):
        for batch in batches:
            trainer.update(batch)
    model = folder / "en" / "ner" / "tiny.pt"
    model.parent.mkdir(parents=True)
    trainer.save(str(model))
    english = {
        "lang_name": "English",
        "tokenize": {"combined": {}},
        "ner": {"tiny": {"md5": hashlib.md5(model.read_bytes()).hexdigest()}},
        "packages": {"default": {"tokenize": "combined", "ner": "tiny"}},
    }
    (folder / "resources.json").write_text(json.dumps({"en": english}))
    return folder


@pytest.fixture(scope="session")
def stanza_folder(tmp_path_factory):
    return train_stanza_model(tmp_path_factory.mktemp("stanza"))


@pytest.fixture(scope="session")
def stanza_host(stanza_folder):
    with serve_stanza(stanza_folder) as environment:
        yield environment


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path("/resources.json" if "resources_" in path else path)

    def log_message(self, *arguments):
        pass


@contextmanager
def serve_stanza(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        try:
            yield {
                "STANZA_RESOURCES_URL": address,
                "STANZA_MODEL_URL": address + "/{lang}/{filename}",
                "no_proxy": "127.0.0.1",
            }
        finally:
            server.shutdown()
