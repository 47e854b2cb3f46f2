/**
 * Finds an environment by its id, and runs its shards on the compute threads, on threads of their own or in worker
 * processes. {@link dev.canter.trainer.workers.Workers} is the entry point.
 *
 * <p>For a worker process, the trainer's side has three layers: {@code ProcessWorker} deals with the trainer's threads,
 * {@code WorkerSupervisor} replaces a process that is lost, and {@code WorkerConnection} talks to one process. The
 * process itself runs {@code ShardServer}.
 */
package dev.canter.trainer.workers;
