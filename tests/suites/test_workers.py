"""Running tasks on all cores."""

import os
from itertools import islice

from joblib import cpu_count

from toughqa.suites import workers


def test_workers_take_no_more_tasks_than_the_caller_needs(monkeypatch):
    monkeypatch.setattr(workers, "_WORKER_START_SECONDS", -1)
    monkeypatch.setattr(workers, "_BATCH_SECONDS", 1e-12)
    tasks = iter([()] * 100)
    process_ids = list(islice(workers.run_tasks(os.getpid, tasks), 3))
    assert [process_id == os.getpid() for process_id in process_ids] == [True, True, cpu_count() == 1]
    assert len(list(tasks)) == 98 - min(cpu_count(), workers._MAX_WORKERS)
