"""The expected numbers are F1 from `bert_score.score`, version 0.3.13, on these sentences."""

import pytest

import dress
from dress.data.fetching import fetch_huggingface
from dress.errors import UserError
from dress.evaluation.bertscore import BertScore
from tests.support import skip_outside_ci

CASES = [
    (
        "The council put off the vote.",
        ["The council delayed the vote.", "The vote was moved to a later day by the council."],
    ),
    (
        "Rain is likely, so take a coat.",
        ["Bring a coat. It will probably rain.", "Take a coat, as rain is likely."],
    ),
    (
        "the bridge -lrb- built in 1932 -rrb- is closed .",
        ["The bridge, built in 1932, is shut.", "The 1932 bridge is closed."],
    ),
    (
        "  Zoë paid £4.50 for a café crème…  ",
        ["Zoë paid £4.50 for coffee.", "Her coffee cost £4.50."],
    ),
    (
        "Bananas.",
        ["Doctors say that the drug is safe for most adults.", "The drug is safe, doctors say."],
    ),
    ("We won.", ["We won.", "They lost."]),
]
OUTPUTS = [output for output, _ in CASES]
REFERENCES = list(zip(*(wanted for _, wanted in CASES), strict=True))
UNDER_TRANSFORMERS_5 = [0.980843, 0.968621, 0.906431, 0.95532, 0.85634, 1.0]
UNDER_TRANSFORMERS_4 = [0.98107, 0.932834, 0.908076, 0.95235, 0.799152, 1.0]


@pytest.fixture(scope="module")
def roberta():
    try:
        fetch_huggingface("FacebookAI/roberta-base")
    except UserError:
        skip_outside_ci("needs FacebookAI/roberta-base from Hugging Face")


def test_it_equals_the_reference_package(roberta):
    result = dress.score(OUTPUTS, OUTPUTS, REFERENCES, metrics=["bertscore"], by_line=True)
    assert result["lines"]["bertscore"] == pytest.approx(UNDER_TRANSFORMERS_5, abs=1e-4)
    assert result["bertscore"] == pytest.approx(sum(UNDER_TRANSFORMERS_5) / 6, abs=1e-4)
    assert "|refs:2|model:roberta-base|layer:10|measure:f1|idf:no|" in result["signature"]


def test_a_prefix_space_gives_the_numbers_of_older_installations(roberta):
    metrics = ["bertscore:prefix_space=true"]
    result = dress.score(OUTPUTS, OUTPUTS, REFERENCES, metrics=metrics, by_line=True)
    assert result["lines"]["bertscore"] == pytest.approx(UNDER_TRANSFORMERS_4, abs=1e-4)
    assert "|prefix-space:yes|" in result["signature"]


@pytest.mark.parametrize("kind", ["bert", "t5"])
def test_a_line_scores_the_same_in_any_company(hub_model, kind):
    metric = BertScore(str(hub_model(kind)), layer=1)
    metric.load({"bertscore": hub_model(kind)}, "cpu")
    outputs = [f"the doctor bought {'a ' * line}house" for line in range(70)] + ["", "big"]
    references = [[f"{line % 40} big house" for line in range(71)] + [" "]]
    together = metric.count(outputs, outputs, references)
    alone = [metric.count([o], [o], [[r]])[0] for o, r in zip(outputs, *references, strict=True)]
    assert together == pytest.approx(alone, abs=1e-5)
    assert together[-2:] == [0, 0]
    assert len({round(score, 5) for score in together}) > 60


def test_a_long_text_is_cut_with_a_warning(hub_model, caplog):
    metrics = [f"bertscore:model={hub_model('bert')},layer=1"]
    assert dress.score(["a"], ["house " * 600], [["house " * 700]], metrics=metrics)[
        "bertscore"
    ] == pytest.approx(1)
    assert "reads only the first" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("model={}", "no usual layer"),
        ("model={},layer=2", "has layers 1 to 1, not 2"),
        ("model={},layer=last", "bertscore.layer"),
        ("modle={}", "bertscore.modle"),
    ],
)
def test_wrong_options_are_refused(hub_model, options, message):
    with pytest.raises(UserError, match=message):
        dress.score(
            ["a"], ["a"], [["a"]], metrics=[f"bertscore:{options.format(hub_model('bert'))}"]
        )
