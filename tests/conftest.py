"""Collects garbage between tests. Python's own schedule walks every lasting object again and again."""

import gc


def pytest_configure():
    gc.set_threshold(300_000, 20, 20)


def pytest_collection_finish():
    gc.freeze()


def pytest_runtest_setup():
    gc.collect(1)
