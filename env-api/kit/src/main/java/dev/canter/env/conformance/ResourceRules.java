package dev.canter.env.conformance;

import static dev.canter.env.conformance.CheckContext.ROWS;

import dev.canter.common.cpu.CpuConfinement;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.Actions;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Checks how an environment uses CPUs, threads and temporary files. */
final class ResourceRules {
    private static final long THREAD_EXIT_MILLIS = 2_000;

    private ResourceRules() {}

    /** Statement 39: unusable CPU ids are refused, and usable ones limit the workers and change no result. */
    static String cpuIds(CheckContext context) {
        List<Integer> allowed = CpuConfinement.allowed();
        int cpu = allowed.get(0);
        int beyond = Collections.max(allowed) + 1;
        EnvOptions options = context.options();
        for (List<Integer> bad : List.of(List.<Integer>of(), List.of(-1), List.of(cpu, cpu), List.of(beyond))) {
            Expect.illegalArgument("env.cpu_ids = " + bad, () -> context.open(options.withCpuIds(bad)));
        }
        context.assumeRepeatable();
        boolean automatic = context.underTest().hasSimThreads();
        EnvUnderTest<?> variant = automatic ? context.underTest().withSimThreads(-1) : context.underTest();
        List<RowReading> free = context.open().playAndClose(CheckLimits.MIN_STEPS);
        ShardRun confined = context.open(variant, new Shard(ROWS, options.withCpuIds(List.of(cpu))));
        boolean counted = false;
        if (automatic
                && confined.env instanceof SimEnv sim
                && sim.backend().diagnostics().get("workers") instanceof Number workers) {
            Expect.equal("on one CPU, the automatic number of workers", workers.intValue(), 1);
            counted = true;
        }
        Expect.same("on CPU " + cpu + " alone", confined.playAndClose(CheckLimits.MIN_STEPS), free);
        if (allowed.size() == 1) throw new SkipException("not checked on fewer CPUs: this process has only one");
        return "4 refusals, and a run on one CPU" + (counted ? " with one worker" : "");
    }

    /** Statement 40: closing twice is harmless, and leaves no thread or temporary file. */
    static String closing(CheckContext context) {
        // The first use may start something for the whole process, such as a shared pool, which is no leak.
        useAndClose(context);
        context.open().env.close();
        Set<Thread> before = threads();
        useAndClose(context);
        for (Thread thread : threads()) {
            boolean gone = before.contains(thread) || endsSoon(thread);
            Expect.that(gone, "the thread " + thread.getName() + " outlives its shard", "that it has ended");
            context.heartbeat();
        }
        TempFileCheck.find(() -> useAndClose(context)).ifPresent(file -> {
            throw new ViolationException("every shard leaves a file such as " + file, "that it is deleted");
        });
        return "threads and the temporary folder";
    }

    private static void useAndClose(CheckContext context) {
        ShardRun run = context.open();
        run.play(2);
        Actions actions = run.randomActions();
        run.env.close();
        run.env.close();
        Expect.illegalState("a step after closing", () -> run.step(actions));
    }

    /** The threads that this check has started, directly or not. The watchdog gives each check its own group. */
    private static Set<Thread> threads() {
        return CheckWatchdog.threadsOf(
                Objects.requireNonNull(Thread.currentThread().getThreadGroup()));
    }

    private static boolean endsSoon(Thread thread) {
        try {
            thread.join(THREAD_EXIT_MILLIS);
            return !thread.isAlive();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SkipException("interrupted");
        }
    }
}
