import pytest

from scripts.benchmarks import guard


@pytest.mark.parametrize(("ci", "status"), [("true", 1), ("", 0)])
def test_a_missing_benchmark_fails_in_ci_alone(ci, status, tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "BENCH", tmp_path / "bench.py")
    monkeypatch.setenv("CI", ci)
    assert guard.main() == status
