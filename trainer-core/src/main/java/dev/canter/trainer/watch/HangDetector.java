package dev.canter.trainer.watch;

import dev.canter.common.internal.CallTracker;
import dev.canter.common.internal.CallTracker.Call;
import dev.canter.common.internal.CallTracker.Position;
import dev.canter.trainer.config.EnvConfig;
import java.lang.management.ManagementFactory;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Times a simulator's calls by looking at them now and then. A call that outlasts its timeout gets a warning. It counts
 * as hung only much later, since a thread, unlike a worker process, cannot be replaced.
 */
final class HangDetector {
    /** A call hangs after so many times its timeout, or the slowest call of its kind if that took longer. */
    private static final int HANG_FACTOR = 4;

    /** A simulator that is known to be slow is warned of only when it takes so many times as long again. */
    private static final int WARNING_FACTOR = 2;

    /** A longer gap between two looks means that the process or the machine was suspended. */
    private static final double LONGEST_GAP_SECONDS = 0.5;

    private static final int FRAMES_SHOWN = 16;

    /** A call that is given up. */
    record Hang(RuntimeException failure, Thread thread) {}

    private record Timeout(String key, double seconds) {}

    private record Wait(Position position, double seconds, boolean warned) {}

    private final EnvConfig settings;
    private final Map<Call, Double> slowest = new EnumMap<>(Call.class);
    private final Map<CallTracker, Wait> waits = new HashMap<>();

    HangDetector(EnvConfig settings) {
        this.settings = settings;
    }

    /** Whether any call has a limit. */
    boolean isOn() {
        return settings.startTimeout() > 0 || settings.resetTimeout() > 0 || settings.stepTimeout() > 0;
    }

    /** Looks at every tracker, so many seconds after the last look. */
    Optional<Hang> look(List<CallTracker> trackers, double elapsed, Consumer<String> warnings) {
        waits.keySet().retainAll(trackers);
        for (CallTracker tracker : trackers) {
            Optional<Position> now = tracker.position();
            Wait before = waits.remove(tracker);
            if (before != null && now.isPresent() && now.get().equals(before.position)) {
                var wait = new Wait(now.get(), before.seconds + Math.min(elapsed, LONGEST_GAP_SECONDS), before.warned);
                if (wait.seconds > limit(wait.position.call()) && !isDebugged()) return Optional.of(hang(wait));
                waits.put(tracker, warnIfDue(wait, warnings));
                continue;
            }
            if (before != null) slowest.merge(before.position.call(), before.seconds, Math::max);
            now.ifPresent(position -> waits.put(tracker, new Wait(position, 0, false)));
        }
        return Optional.empty();
    }

    private Wait warnIfDue(Wait wait, Consumer<String> warnings) {
        Call call = wait.position.call();
        double due = Math.max(timeout(call).seconds, WARNING_FACTOR * slowest.getOrDefault(call, 0.0));
        if (wait.warned || timeout(call).seconds < 0 || wait.seconds <= due) return wait;
        StackTraceElement[] frames = wait.position.thread().getStackTrace();
        String outlook =
                isDebugged() ? "under a debugger it is never given up" : "it is given up after " + seconds(limit(call));
        String problem = "The simulator has not returned for " + seconds(wait.seconds) + ", which is over "
                + timeout(call).key + "; " + outlook;
        warnings.accept(failure(problem, wait, frames).getMessage() + CallFailures.lines(frames, FRAMES_SHOWN));
        return new Wait(wait.position, wait.seconds, true);
    }

    private Hang hang(Wait wait) {
        StackTraceElement[] frames = wait.position.thread().getStackTrace();
        String problem = "the simulator hangs" + CallFailures.place(frames) + ", and has not returned for "
                + seconds(wait.seconds) + "; if it is only slow, raise " + timeout(wait.position.call()).key
                + ", or set it to -1";
        return new Hang(failure(problem, wait, frames), wait.position.thread());
    }

    private static RuntimeException failure(String problem, Wait wait, StackTraceElement[] frames) {
        return CallFailures.of(problem, Optional.of(wait.position), wait.position.thread(), frames);
    }

    private double limit(Call call) {
        double timeout = timeout(call).seconds;
        if (timeout < 0) return Double.POSITIVE_INFINITY;
        return HANG_FACTOR * Math.max(timeout, slowest.getOrDefault(call, 0.0));
    }

    private Timeout timeout(Call call) {
        return switch (call) {
            case STEP, CLOSE -> new Timeout("env.step_timeout", settings.stepTimeout());
            case RESET -> new Timeout("env.reset_timeout", settings.resetTimeout());
            case START, SAVE, LOAD, DIAGNOSTICS -> new Timeout("env.start_timeout", settings.startTimeout());
        };
    }

    /** A breakpoint may hold one thread while the others run on. */
    private static boolean isDebugged() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(option -> option.matches("(-agentlib:jdwp|-Xrunjdwp|-agentpath:.*jdwp).*"));
    }

    private static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%.1f s", seconds);
    }
}
