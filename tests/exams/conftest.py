import pytest

from tests.exams.setting import Course


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
