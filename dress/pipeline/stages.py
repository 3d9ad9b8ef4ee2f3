"""Rules that `dress init` has laid out import this name from here."""

from dress.stages.planning.keys import TRAININGS

__all__ = ["TRAININGS"]
