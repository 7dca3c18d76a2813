"""Reading the output of the benchmarks, and wording its figures."""

import re
from dataclasses import dataclass, field

MACHINE = re.compile(r"machine: (.+), (\w+) kernels")
RESULT = re.compile(r"(.+?) *\t(.+?) *\t *([\d.]+|inf) (\S+)\t.*")

# A contender whose name starts with one of these does the same job by other means. The rest are
# floors, yardsticks and other cases of Ingle's.
PEERS = ("SDL", "pixman", "lib", "plain", "chafa", "ffmpeg", "gifsicle")
MORE_IS_BETTER = ("dB", "fps")
KERNELS = {"avx512": "AVX-512", "avx2": "AVX2", "neon": "NEON"}


@dataclass
class Race:
    title: str
    kernels: str
    unit: str
    results: dict[str, float] = field(default_factory=dict)

    @property
    def ours(self) -> str:
        """Ingle's contender is always the first."""
        return next(iter(self.results))

    def lead(self, name: str) -> float:
        """How many times better Ingle did than `name`."""
        ours, theirs = self.results[self.ours], self.results[name]
        return ours / theirs if self.unit in MORE_IS_BETTER else theirs / ours

    def best(self, prefixes: tuple[str, ...] = PEERS) -> str | None:
        names = [name for name in self.results if name.startswith(prefixes)]
        return min(names, key=self.lead) if names else None

    def amount(self, name: str) -> str:
        value = self.results[name]
        if self.unit == "dB":
            return f"{value:.2f} dB"
        if self.unit == "us" and value >= 1000:
            return f"{figure(value / 1000)} ms"
        return f"{figure(value)} {self.unit.replace('us', 'µs')}"


@dataclass
class Run:
    cpus: set[str] = field(default_factory=set)
    races: dict[tuple[str, str], Race] = field(default_factory=dict)

    def read(self, output: str) -> None:
        """Adds the races in `output`. Each replaces any earlier one of its title and kernels."""
        kernels, race = None, None
        for line in output.splitlines():
            if machine := MACHINE.fullmatch(line):
                self.cpus.add(machine[1])
                kernels, race = KERNELS.get(machine[2], machine[2]), None
            elif kernels and (result := RESULT.fullmatch(line)):
                title, name, value, unit = result.groups()
                if not race or race.title != title or name in race.results:
                    race = self.races[title, kernels] = Race(title, kernels, unit)
                race.results["Ingle" if name == "ingle" else name] = float(value)

    @property
    def levels(self) -> list[str]:
        """The kernels that ran, the best first."""
        ran = {kernels for _, kernels in self.races}
        best = [kernels for kernels in KERNELS.values() if kernels in ran]
        return best + sorted(ran.difference(best))

    def titled(self, title: str) -> list[Race]:
        """A race at each level at which it ran, the best first."""
        return [race for level in self.levels if (race := self.races.get((title, level)))]

    def matching(self, pattern: str) -> list[Race]:
        """In the order of the output, with each title's levels together."""
        titles = dict.fromkeys(title for title, _ in self.races if re.match(pattern, title))
        return [race for title in titles for race in self.titled(title)]


def figure(value: float) -> str:
    """Three significant digits, or all those before the point."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def times(ratio: float) -> str:
    """A loss is never rounded up to a draw."""
    if 0.995 <= ratio < 1:
        return f"{min(ratio, 0.999):.3f}×"
    return f"{ratio:.2f}×" if ratio < 9.995 else f"{figure(ratio)}×"
