"""With stand-ins for the cards: this tests our choices, and nothing of CUDA."""

import threading
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import torch

from dress.config.settings import Settings
from dress.errors import UserError
from dress.models.device import choose_device
from dress.pipeline.gpus import device_for

TRAINING = SimpleNamespace(stage="lm", label="mine", inputs={}, extensions=())
OLD, NEW = (6, 1), (8, 6)


@pytest.fixture
def cards(monkeypatch, tmp_path):
    """A build for compute capability 8, and the cards that a test appends."""

    class Cards(list):
        current = 0

    def ones(*size, device):
        if found[found.current][0] != 8:
            raise RuntimeError("CUDA error: no kernel image is available\nMore lines.")
        return torch.zeros(size)

    found = Cards()
    stand_ins = {
        "is_available": lambda: True,
        "device_count": found.__len__,
        "set_device": lambda index: setattr(found, "current", index),
        "get_device_name": lambda: "Card",
        "get_device_capability": lambda: found[found.current],
        "get_device_properties": lambda index: SimpleNamespace(uuid=f"card{index}"),
        "get_arch_list": lambda: ["sm_80"],
    }
    for name, function in stand_ins.items():
        monkeypatch.setattr(torch.cuda, name, function)
    monkeypatch.setattr(torch, "ones", ones)
    monkeypatch.chdir(tmp_path)
    return found


@pytest.mark.parametrize(
    ("card", "named", "not_named"),
    [(OLD, "+cu126", "+cu130"), ((12, 0), "+cu130", "+cu126"), ((3, 5), "has none", "+cu1")],
)
def test_a_card_that_this_build_cannot_run_is_not_taken(cards, caplog, card, named, not_named):
    cards.append(card)
    assert choose_device("auto").type == "cpu"
    with pytest.raises(UserError) as raised:
        choose_device("cuda")
    for message in (caplog.text, str(raised.value)):
        advice = message.partition("It needs")[2]
        assert named in advice and not_named not in advice
    with device_for(TRAINING, Settings(), on_cluster=False) as device:
        assert device == "cpu"


@pytest.mark.parametrize(("jobs_per_gpu", "order"), [(1, [1, 2]), (2, [1, 2, 1, 2])])
def test_jobs_spread_over_the_cards_that_work_and_then_wait(cards, jobs_per_gpu, order):
    cards.extend([OLD, NEW, NEW])
    settings, has_started = Settings(jobs_per_gpu=jobs_per_gpu), threading.Event()

    def one_more():
        with device_for(TRAINING, settings, on_cluster=False):
            has_started.set()

    with ExitStack() as running:
        for card in order:
            assert running.enter_context(device_for(TRAINING, settings, False)) == "cuda"
            assert cards.current == card
        with device_for(TRAINING, settings, on_cluster=True) as device:
            assert device == "cuda"
        waiting = threading.Thread(target=one_more, daemon=True)
        waiting.start()
        assert not has_started.wait(1)
    waiting.join(60)
    assert has_started.is_set()
