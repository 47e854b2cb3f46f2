"""What the peer benchmarks share: the command line, the workload table and the timing rule."""

import argparse
import json
import os
import pathlib
import time
from collections.abc import Callable


def parse() -> tuple[argparse.Namespace, dict]:
    workloads = json.loads((pathlib.Path(__file__).parent / "workloads.json").read_text())
    parser = argparse.ArgumentParser()
    parser.add_argument("workload", choices=workloads)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--envs", type=int, help="in place of the workload's number of environments")
    parser.add_argument(
        "--device", choices=("cpu", "cuda"), default="cpu", help="PyTorch's; JAX takes a GPU if it finds one"
    )
    args = parser.parse_args()
    work = workloads[args.workload]
    return args, work | {"envs": args.envs or work["envs"]}


def report(peer: str, args: argparse.Namespace, work: dict, update: Callable[[], object]) -> None:
    """Times whole collect-and-learn updates after one warm-up update; prints one JSON line."""
    update()
    start, updates = time.perf_counter(), 0
    while time.perf_counter() - start < args.seconds:
        update()
        updates += 1
    rate = updates * work["envs"] * work["steps"] / (time.perf_counter() - start)
    print(
        json.dumps(
            {"peer": peer, "workload": args.workload, "threads": args.threads, "steps_per_second": round(rate, 1)}
        )
    )
