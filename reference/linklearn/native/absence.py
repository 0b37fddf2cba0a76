"""Tells a user who has no C core, once it has cost them time. Installers hide a build's words."""

import time
from dataclasses import dataclass

from linklearn.core.bits import Bits
from linklearn.evaluation.gate import Observer
from linklearn.native.twins import warn_once

NOT_BUILT = "reinstall linklearn with a C compiler present (`pip install -v` shows what failed)"
NOTICE = f"there is no C core, so runs take up to hundreds of times as long. To get it, {NOT_BUILT}"


@dataclass
class SlowRunNotice:
    """Adds up the time of all runs, since many short ones are as slow as a long one."""

    seconds_left: float = 2.0

    def watching(self, observer: Observer | None) -> Observer:
        """An observer for a run that begins now. It passes each evaluation on."""
        last = time.monotonic()

        def observe(x: Bits, fitness: float) -> None:
            nonlocal last
            before, last = last, time.monotonic()
            self.seconds_left -= last - before
            if self.seconds_left < 0:
                warn_once(NOTICE)
            if observer:
                observer(x, fitness)

        return observe
