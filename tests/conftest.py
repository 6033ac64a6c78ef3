import os
import re
import shutil

import pytest
from hypothesis import settings

from tracer.errors import TracerError

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def program():
    """The path of an outside program. Without it a test skips, except in CI."""

    def find(name):
        path = shutil.which(name)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return path

    return find


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Likewise, a test that prints Chinese as PDF skips where there is no font for it."""
    try:
        return (yield)
    except TracerError as error:
        if re.search("no installed font can print “[\u3000-\u9fff\uff00-\uffef]", str(error)) and not os.environ.get(
            "CI"
        ):
            pytest.skip("no Chinese font is installed")
        raise
