"""Finding a study's own learners."""

import pytest
from phenorisk.errors import InputError
from phenorisk.learning.finding import learner_files


def test_a_file_with_a_shipped_learners_name_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "learners").mkdir()
    (tmp_path / "learners/ridge.py").touch()
    assert {"ridge", "lasso"} <= learner_files().keys()
    (tmp_path / "learners/lasso.py").touch()
    with pytest.raises(InputError, match=r"learners/lasso\.py has the name of a shipped learner"):
        learner_files()
