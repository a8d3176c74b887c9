from tests.features.study.conftest import _engine_in_this_process  # noqa: F401
