import gc


def pytest_configure():
    # Imports and collection make a million lasting objects, which each full collection would walk again.
    gc.set_threshold(50_000, 10, 10)


def pytest_collection_finish():
    gc.freeze()
