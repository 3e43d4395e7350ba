import pytest

pytest.register_assert_rewrite("tests.service.play.random_game", "tests.service.play.witness")
