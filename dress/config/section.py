"""What every group of settings has in common."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def _refuse_booleans(value: Any) -> Any:
    # Lax parsing is wanted, since YAML reads 1e-3 as text; but it would take `true` for 1.
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


_NUMBER = BeforeValidator(_refuse_booleans)

Count = Annotated[int, Field(ge=1), _NUMBER]
Whole = Annotated[int, Field(ge=0), _NUMBER]
Seed = Annotated[int, Field(ge=0, lt=2**32), _NUMBER]
Positive = Annotated[float, Field(gt=0), _NUMBER]
NonNegative = Annotated[float, Field(ge=0), _NUMBER]
Share = Annotated[float, Field(ge=0, le=1), _NUMBER]
Dropout = Annotated[float, Field(ge=0, lt=1), _NUMBER]
