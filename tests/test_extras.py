import pytest

from tupletable.extras import require_extra
from tupletable.schemas.errors import UsageError


@pytest.mark.parametrize("module", ["no_such_module", "no_such_module.part", "json.no_such_part"])
def test_a_missing_module_names_the_feature_and_its_extra(module):
    with pytest.raises(UsageError, match=r"plotting needs an extra: pip install '\.\[plots\]'"):
        require_extra("plotting", "plots", "json", module)
