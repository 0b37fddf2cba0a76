"""CPU seconds to load an instance file and pack it for the C core, at two sizes."""

import random
import tempfile
import time
from pathlib import Path

import linklearn as ll
from linklearn.native.problems import packed_problem


def texts(count):
    rng, n = random.Random(1), count // 4

    def clause():
        return " ".join(str(rng.choice((-1, 1)) * rng.randint(1, n)) for _ in range(3)) + " 0"

    def edge():
        i, j = rng.sample(range(1, n + 1), 2)
        return f"{i} {j} {rng.random():.4f}"

    yield "cnf", [f"p cnf {n} {count}", *(clause() for _ in range(count))]
    yield "wcnf", [f"{rng.randint(1, 10**6)} {clause()}" for _ in range(count)]
    yield "maxcut", [f"{n} {count}", *(edge() for _ in range(count))]
    yield "bqp", [f"{n} {count}", *(edge() for _ in range(count))]


if __name__ == "__main__":
    print("| format | clauses or edges | load | pack |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "instance")
        for count in (100_000, 400_000):
            for format, lines in texts(count):
                file.write_text("\n".join(lines))
                started = time.process_time()
                problem = ll.load(file, format)
                loaded = time.process_time()
                packed_problem(problem)
                load, pack = loaded - started, time.process_time() - loaded
                print(f"| `{format}` | {count:,} | {load:.1f} | {pack:.1f} |")
                del problem
