package dev.canter.trainer.watch;

import dev.canter.common.internal.CallTracker.Call;
import dev.canter.trainer.config.EnvConfig;
import dev.canter.trainer.watch.ThreadCallTracker.Position;
import java.lang.management.ManagementFactory;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Times the simulator calls in progress, which the {@link SimulatorWatch} lets it sample several times a second. A call
 * that exceeds its timeout gets a warning. It counts as hung only much later, because that ends the run: a thread,
 * unlike a worker process, cannot be replaced.
 */
final class HangDetector {
    /**
     * A call hangs after this multiple of its timeout, or of the slowest earlier call of its kind if that is longer.
     */
    private static final int HANG_FACTOR = 4;

    /** A call gets no warning before this multiple of the slowest earlier call of its kind. */
    private static final int WARNING_FACTOR = 2;

    /** A longer gap between two samples means that the process was suspended, which does not count against a call. */
    private static final double MAX_GAP_SECONDS = 0.5;

    private static final int FRAMES_SHOWN = 16;

    /** A call that counts as hung, and the thread that is in it. */
    record Hang(RuntimeException failure, Thread thread) {}

    private record RunningCall(Position position, double seconds, boolean warned) {}

    private final EnvConfig settings;
    private final Map<Call, Double> slowestSeconds = new EnumMap<>(Call.class);
    private final Map<ThreadCallTracker, RunningCall> running = new HashMap<>();

    HangDetector(EnvConfig settings) {
        this.settings = settings;
    }

    boolean hasAnyTimeout() {
        return settings.startTimeout() > 0 || settings.resetTimeout() > 0 || settings.stepTimeout() > 0;
    }

    /** Samples the call of every tracker, {@code elapsedSeconds} after the last sample, and returns one that hangs. */
    Optional<Hang> sample(List<ThreadCallTracker> trackers, double elapsedSeconds, Consumer<String> warnings) {
        running.keySet().retainAll(trackers);
        for (ThreadCallTracker tracker : trackers) {
            Optional<Position> now = tracker.position();
            RunningCall before = running.remove(tracker);
            if (before != null && now.isPresent() && now.get().equals(before.position)) {
                double seconds = before.seconds + Math.min(elapsedSeconds, MAX_GAP_SECONDS);
                var call = new RunningCall(before.position, seconds, before.warned);
                if (seconds > hangSeconds(call.position.call()) && !isDebugged()) return Optional.of(hang(call));
                running.put(tracker, warnIfDue(call, warnings));
            } else {
                if (before != null) slowestSeconds.merge(before.position.call(), before.seconds, Math::max);
                now.ifPresent(position -> running.put(tracker, new RunningCall(position, 0, false)));
            }
        }
        return Optional.empty();
    }

    private RunningCall warnIfDue(RunningCall call, Consumer<String> warnings) {
        Call kind = call.position.call();
        double timeout = CallTimeouts.seconds(kind, settings);
        double due = Math.max(timeout, WARNING_FACTOR * slowestSeconds.getOrDefault(kind, 0.0));
        if (call.warned || timeout < 0 || call.seconds <= due) return call;
        StackTraceElement[] frames = call.position.thread().getStackTrace();
        String outlook = isDebugged()
                ? "under a debugger it is never given up"
                : "it is given up after " + format(hangSeconds(kind));
        String problem = "The simulator has not returned for " + format(call.seconds) + ", which is over "
                + CallTimeouts.key(kind) + "; " + outlook;
        warnings.accept(failure(problem, call, frames).getMessage() + CallFailures.lines(frames, FRAMES_SHOWN));
        return new RunningCall(call.position, call.seconds, true);
    }

    private static Hang hang(RunningCall call) {
        StackTraceElement[] frames = call.position.thread().getStackTrace();
        String problem = "the simulator hangs" + CallFailures.location(frames) + ", and has not returned for "
                + format(call.seconds) + "; if it is only slow, raise " + CallTimeouts.key(call.position.call())
                + ", or set it to -1";
        return new Hang(failure(problem, call, frames), call.position.thread());
    }

    private static RuntimeException failure(String problem, RunningCall call, StackTraceElement[] frames) {
        return CallFailures.of(problem, Optional.of(call.position), call.position.thread(), frames);
    }

    private double hangSeconds(Call kind) {
        double timeout = CallTimeouts.seconds(kind, settings);
        if (timeout < 0) return Double.POSITIVE_INFINITY;
        return HANG_FACTOR * Math.max(timeout, slowestSeconds.getOrDefault(kind, 0.0));
    }

    /** Under a debugger no call counts as hung, since a breakpoint may suspend one thread while the others run. */
    private static boolean isDebugged() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(option -> option.matches("(-agentlib:jdwp|-Xrunjdwp|-agentpath:.*jdwp).*"));
    }

    private static String format(double seconds) {
        return String.format(Locale.ROOT, "%.1f s", seconds);
    }
}
