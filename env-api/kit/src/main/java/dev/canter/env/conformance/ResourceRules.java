package dev.canter.env.conformance;

import dev.canter.common.cpu.CpuConfinement;
import dev.canter.env.Shard;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.Actions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Threads, processors and files. */
final class ResourceRules {
    private static final Duration TIME_TO_END = Duration.ofSeconds(2);

    static final List<Rule> RULES = List.of(
            new Rule(
                    39,
                    "CPU ids",
                    "CPU ids that cannot be used are refused when a shard is built, and good ones bound its workers"
                            + " and change no result.",
                    "Size a simulator's pool with shard.options().workers(asked), and let no result depend on the"
                            + " number of processors.",
                    ResourceRules::cpuIds),
            new Rule(
                    40,
                    "Closing",
                    "Closing twice is harmless, leaves no thread or temporary file, and a later step is refused.",
                    "In close() or release(), stop and join the threads that the environment started and delete its"
                            + " temporary files. It may be called before any reset.",
                    ResourceRules::closing));

    private ResourceRules() {}

    private static String cpuIds(CheckContext trial) {
        List<Integer> allowed = CpuConfinement.allowed();
        int cpu = allowed.getFirst();
        for (List<Integer> bad :
                List.of(List.<Integer>of(), List.of(-1), List.of(cpu, cpu), List.of(allowed.getLast() + 1))) {
            Expect.refusal(
                    IllegalArgumentException.class,
                    "env.cpu_ids = " + bad,
                    () -> trial.open(trial.options().withCpuIds(bad)));
        }
        trial.needsTwins();
        boolean automatic = trial.subject().hasKey(RepeatabilityRules.SIM_THREADS);
        Subject<?> subject =
                automatic ? trial.subject().with(Map.of(RepeatabilityRules.SIM_THREADS, -1)) : trial.subject();
        List<Reading> free = trial.open().finish(CheckLimits.FEWEST_STEPS);
        Run confined =
                trial.open(subject, new Shard(CheckContext.ROWS, trial.options().withCpuIds(List.of(cpu))));
        boolean counted = false;
        if (automatic
                && confined.env instanceof SimEnv sim
                && sim.backend().diagnostics().get("workers") instanceof Number workers) {
            Expect.equal("on one CPU, the automatic number of workers", workers.intValue(), 1);
            counted = true;
        }
        Expect.same("on CPU " + cpu + " alone", confined.finish(CheckLimits.FEWEST_STEPS), free);
        if (allowed.size() == 1) throw new Skip("not checked on fewer CPUs: this process has only one");
        return "4 refusals, and a run on one CPU" + (counted ? " with one worker" : "");
    }

    private static String closing(CheckContext trial) {
        // What is started once for the whole process, such as a shared pool, is not left by a shard.
        useAndClose(trial);
        trial.open().env.close();
        Set<Thread> before = threads();
        useAndClose(trial);
        for (Thread thread : threads()) {
            Expect.that(
                    before.contains(thread) || ends(thread),
                    "the thread " + thread.getName() + " outlives its shard",
                    "that it has ended");
            trial.beat();
        }
        TempFileCheck.find(() -> useAndClose(trial)).ifPresent(file -> {
            throw new Violation("every shard leaves a file such as " + file, "that it is deleted");
        });
        return "threads and the temporary folder";
    }

    private static void useAndClose(CheckContext trial) {
        Run run = trial.open();
        run.play(2);
        Actions actions = run.choose();
        run.env.close();
        run.env.close();
        Expect.refusal(IllegalStateException.class, "a step after closing", () -> run.step(actions));
    }

    /** Those that this check has started, directly or not, as they share its group. */
    private static Set<Thread> threads() {
        return CheckWatchdog.threadsOf(
                Objects.requireNonNull(Thread.currentThread().getThreadGroup()));
    }

    private static boolean ends(Thread thread) {
        try {
            return thread.join(TIME_TO_END);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Skip("interrupted");
        }
    }
}
