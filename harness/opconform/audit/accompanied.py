"""Tries wrong kernels as a run does: on a sample, and then on its companion."""

from functools import cached_property

from opconform.audit.fault import WrongKernel
from opconform.audit.probe import Probe
from opconform.trial.companions.recipes import companion_of


class AccompaniedProbe(Probe):
    @cached_property
    def _companion(self) -> Probe | None:
        companion = None if self.problem else companion_of(self.sample)
        return Probe(companion.sample) if companion else None

    def catches(self, kernel: WrongKernel) -> bool:
        return super().catches(kernel) or bool(self._companion and self._companion.catches(kernel))
