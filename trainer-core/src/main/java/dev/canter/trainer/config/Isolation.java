package dev.canter.trainer.config;

/** Whether environments run in the trainer's process or in worker processes: the setting {@code env.isolation}. */
public enum Isolation {
    /** Threads of the trainer's own process. */
    THREAD,
    /** JVMs of their own, which can crash or hang without ending the trainer. */
    PROCESS
}
