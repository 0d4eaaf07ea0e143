"""What every test shares."""

import gc
import os

import pytest
from cachetools import LRUCache
from shared_results import FOLDER, SharedCache

from dec_demo.hosts.server import workers
from dec_demo.kit import reuse, work

# The host that a file's tests start, unless they name it. On one worker, each starts only once.
HOSTS = {
    "test_nginx": "site",
    "test_other_browsers": "site",
    "test_site": "site",
    "test_streamlit": "streamlit",
}
# The files and tests that `-m quick` leaves out, besides most of the browser's.
SLOW = {
    "test_course",
    "test_data_page",
    "test_design",
    "test_doc_examples",
    "test_every_page",
    "test_executor",
    "test_exercises",
    "test_exercises_page",
    "test_file_races",
    "test_floor_page",
    "test_lab_page",
    "test_lesson_page",
    "test_links_and_files",
    "test_logs",
    "test_loop",
    "test_map_page",
    "test_marking",
    "test_own_algorithms",
    "test_previews",
    "test_processes",
    "test_race_verdicts",
    "test_scenarios",
    "test_teaching_guide",
    "test_verdicts",
    "test_wheel",
    "test_workshop_page",
    "test_worlds_page",
    "test_worlds_race",
    "test_any_page_is_a_widget_that_takes_its_own_values_back",
}


def pytest_configure():
    # Each worker has one core, on which more threads for NumPy's small matrices only wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # Most objects are then freed before a collection examines them.


def parameter(item, name):
    return item.callspec.params.get(name) if hasattr(item, "callspec") else None


def group(item):
    """Tests of one group share servers or simulations, so one worker runs them all."""
    if (host := HOSTS.get(item.path.stem) or parameter(item, "host")) in ("site", "streamlit"):
        return host
    return parameter(item, "slug") if item.path.stem == "test_every_page" else item.path.stem


def is_quick(item):
    if item.path.parent.name == "browser":
        return item.path.stem == "test_journeys" and parameter(item, "host") == "streamlit"
    return parameter(item, "slug") == "game" or not SLOW & {item.path.stem, item.originalname}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group(item)))
        if is_quick(item):
            item.add_marker(pytest.mark.quick)
    # The longest groups go first, so that no worker is left with one at the end.
    items.sort(key=lambda item: (group(item) != "site", item.path.parent.name != "browser"))
    gc.freeze()  # Each full collection would otherwise examine every library and test.


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory):
    """A temporary folder that all the workers of this run share."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session", autouse=True)
def shared_cache(run_folder):
    (folder := run_folder / "results").mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(FOLDER, str(folder))
        patch.setattr(work, "_cache", SharedCache())
        yield


@pytest.fixture(scope="module")
def with_workers():
    """Ends the server's worker processes, after a file whose tests start them."""
    yield
    workers.stop()


@pytest.fixture
def nothing_cached(monkeypatch):
    """Empty caches for this test alone."""
    monkeypatch.setattr(reuse, "_parts", LRUCache(reuse._parts.maxsize, reuse._parts.getsizeof))
    monkeypatch.setattr(work, "_cache", LRUCache(work.CACHE_BYTES, work._cache.getsizeof))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skip is a failure, so that a missing program cannot hide its tests."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip in CI. {report.longrepr[-1]}"
    return report
