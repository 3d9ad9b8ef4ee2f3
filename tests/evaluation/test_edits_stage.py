import json

from dress.stages import edits as edits_stage
from dress.text.writing import write_json, write_lines
from tests.support import make_job


def test_a_detokenised_copy_of_a_tokenised_source_has_no_edits(tmp_path):
    source = ["yes , it is ( they say ) old .", "no , it is new ."]
    scoring = {"form": "bare tokens", "source": source, "references": [source]}
    write_json(tmp_path / "scoring.json", {"easse": scoring})
    write_lines(tmp_path / "easse.txt", ["Yes, it is (they say) old.", "No, it is new."])
    job = make_job(tmp_path, {"variant": "easse"}, {"split": tmp_path, "output": tmp_path})
    edits_stage.run(job)
    assert json.loads((job.out / "edits.json").read_bytes())["ter"] == 0
