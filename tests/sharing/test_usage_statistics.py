"""dbt's usage statistics are off even in a host project that has not turned them off."""

import gc
from types import SimpleNamespace

import pytest
from dbt import tracking
from phenorisk.plugin import Plugin


@pytest.mark.parametrize("has_plugin", [False, True])
def test_with_the_plugin_no_event_is_sent(has_plugin, tmp_path, monkeypatch):
    sent = []
    monkeypatch.setattr(tracking.emitter, "send_events", sent.extend)
    monkeypatch.setattr(tracking, "active_user", None)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    profile = SimpleNamespace(path=str(tmp_path / "host.duckdb"), retries=None)
    tracking.initialize_from_flags(True, tmp_path)

    with tracking.track_run("build"):
        if has_plugin:
            Plugin("phenorisk", {}, profile)
        tracking.track_model_run({})

    assert len(sent) == (0 if has_plugin else 3)
