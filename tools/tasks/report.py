"""Runs checks side by side, and counts what passed."""
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Callable, Iterable, Mapping

from .shell import JOBS, Failure, say

# A check raises Failure to fail.
Check = Callable[[], object]
Stage = Callable[["Report"], None]


def require_none(problems: Iterable[str]) -> None:
    if message := "\n".join(problems):
        raise Failure(message)


class Report:
    def __init__(self) -> None:
        self.passed = 0
        self.failed: list[str] = []
        self.skipped: list[str] = []
        self.lock = threading.Lock()

    def fail(self, name: str, details: str) -> None:
        self.failed.append(name)
        say(f"FAILED: {name}\n{details}")

    def skip(self, name: str, reason: str) -> None:
        self.skipped.append(f"{name} ({reason})")

    def count_passes(self, count: int) -> None:
        with self.lock:
            self.passed += count

    def count_cases(self, name: str, output: str, succeeded: bool) -> None:
        """Counts one run of a test program: its doctest or unittest cases, or else the run itself."""
        doctest = re.search(r"^\[doctest\] test cases: *\d+ \| *(\d+) passed", output, re.MULTILINE)
        unittest = re.search(r"^Ran (\d+) tests? in .*\s+OK(?: \(skipped=(\d+)\))?$", output, re.MULTILINE)
        cases = int(succeeded)
        if doctest:
            cases = int(doctest[1])
        elif unittest:
            skipped = int(unittest[2] or 0)
            cases = int(unittest[1]) - skipped
            self.skipped += [f"a case of {name}"] * skipped
        self.count_passes(cases)
        if not succeeded or cases == 0:
            self.fail(name, output + ("It ran no test." if succeeded else ""))

    def check(self, checks: Mapping[str, Check], counted: bool = True) -> bool:
        """Runs them all, and returns whether all passed. Steps that only prepare a test are not `counted`."""
        def attempt(name: str) -> bool:
            try:
                checks[name]()
            except Failure as failure:
                self.fail(name, str(failure))
                return False
            self.count_passes(int(counted))
            return True

        with ThreadPoolExecutor(JOBS) as pool:
            return all(list(pool.map(attempt, checks)))

    def stage(self, name: str, stage: Stage) -> None:
        say(f"== {name}")
        start, own = time.monotonic(), Report()
        try:
            stage(own)
        except Failure as failure:
            own.fail(name, str(failure))
        say(f"   {name} passed {own.passed} and failed {len(own.failed)} in {time.monotonic() - start:.0f} s")
        self.count_passes(own.passed)
        self.failed.extend(own.failed)
        self.skipped.extend(own.skipped)

    def stages(self, stages: Mapping[str, Stage]) -> None:
        """Runs two at a time, so that one keeps the processors busy while the other configures, links or ends."""
        with ThreadPoolExecutor(min(JOBS, 2)) as pool:
            list(pool.map(self.stage, stages.keys(), stages.values()))

    def finish(self) -> None:
        for name in self.skipped:
            say(f"skipped: {name}")
        for name in self.failed:
            say(f"failed: {name}")
        skipped = f", {len(self.skipped)} skipped" if self.skipped else ""
        print(f"{self.passed} passed, {len(self.failed)} failed{skipped}")
        if self.failed:
            raise SystemExit(1)
