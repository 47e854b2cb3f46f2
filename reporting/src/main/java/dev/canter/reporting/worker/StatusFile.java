package dev.canter.reporting.worker;

import dev.canter.common.files.Draft;
import dev.canter.common.files.Replaceable;
import dev.canter.reporting.Phase;
import dev.canter.reporting.RunState;
import dev.canter.reporting.RunStatus;
import dev.canter.reporting.files.RunFiles;
import dev.canter.transport.Counters;
import dev.canter.transport.MappedFile;
import dev.canter.transport.Ring;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The memory-mapped file {@code .status} in a run folder. It holds the {@link StatusCounter}s, which other processes
 * read for {@code canter status}, and the ring from the {@link Reporter} to the {@link ReportWorker}.
 */
@SuppressWarnings("EnumOrdinal") // The order is private to this process: others find the counters by name.
final class StatusFile implements Closeable {
    private static final int RING_CAPACITY = 256 * 1024;
    private static final long RING_OFFSET = Counters.bytesFor(StatusCounter.values().length);

    private static final Replaceable EARLIER_STATUS =
            Replaceable.IN_LOCKED_FOLDER.or(file -> Counters.read(file).isPresent());

    private final MappedFile file;
    private final Counters counters;

    private StatusFile(MappedFile file) {
        this.file = file;
        this.counters = new Counters(
                file,
                Stream.of(StatusCounter.values()).map(counter -> counter.key).toList());
    }

    /** The file is filled in under another name, so that a reader never sees it half made. */
    static StatusFile create(Path runFolder, SavedReports saved) throws IOException {
        try (var draft = new Draft(runFolder.resolve(RunFiles.STATUS))) {
            StatusFile statusFile =
                    new StatusFile(MappedFile.create(draft.path(), RING_OFFSET + Ring.bytesFor(RING_CAPACITY)));
            statusFile.set(StatusCounter.PID, ProcessHandle.current().pid());
            saved.counters().forEach(statusFile::set);
            statusFile.setTotals(saved.totals());
            try {
                draft.publish(EARLIER_STATUS);
            } catch (IOException e) {
                statusFile.close();
                throw e;
            }
            return statusFile;
        }
    }

    /** Reads the status from any process; empty if no run has started in the folder. */
    static Optional<RunStatus> read(Path runFolder) throws IOException {
        return Counters.read(runFolder.resolve(RunFiles.STATUS)).map(found -> {
            RunState state = RunFiles.parseState(found.label()).orElse(found.live() ? RunState.RUNNING : RunState.DIED);
            return status(state, counter -> found.values().getOrDefault(counter.key, 0L));
        });
    }

    static RunStatus status(RunState state, ToLongFunction<StatusCounter> counters) {
        long steps = counters.applyAsLong(StatusCounter.STEPS);
        long episodes = counters.applyAsLong(StatusCounter.EPISODES);
        double seconds = counters.applyAsLong(StatusCounter.ELAPSED) / 1e9;
        double end = counters.applyAsLong(StatusCounter.EXPECTED_END) / 1e9;
        double speed = Double.longBitsToDouble(counters.applyAsLong(StatusCounter.RECENT_SPEED));
        double reward = Double.longBitsToDouble(counters.applyAsLong(StatusCounter.REWARD));
        Map<String, Double> split = new LinkedHashMap<>();
        for (StatusCounter part : StatusCounter.TIME_SPLIT) split.put(part.key, counters.applyAsLong(part) / 1e9);
        return new RunStatus(
                state,
                counters.applyAsLong(StatusCounter.PID),
                steps,
                counters.applyAsLong(StatusCounter.UPDATES),
                Double.longBitsToDouble(counters.applyAsLong(StatusCounter.PROGRESS)),
                seconds,
                speed == 0 && seconds > 0 ? steps / seconds : speed,
                end > 0 && state == RunState.RUNNING
                        ? OptionalDouble.of(Math.max(0, end - seconds))
                        : OptionalDouble.empty(),
                episodes > 0 && !Double.isNaN(reward) ? OptionalDouble.of(reward) : OptionalDouble.empty(),
                episodes,
                split);
    }

    Ring attachToRing() {
        return new Ring(file, RING_OFFSET, RING_CAPACITY);
    }

    long get(StatusCounter counter) {
        return counters.get(counter.ordinal());
    }

    void set(StatusCounter counter, long value) {
        counters.set(counter.ordinal(), value);
    }

    void setDouble(StatusCounter counter, double value) {
        set(counter, Double.doubleToLongBits(value));
    }

    void add(StatusCounter counter, long amount) {
        counters.add(counter.ordinal(), amount);
    }

    void add(Phase phase, long nanos) {
        counters.add(phase.ordinal(), nanos);
    }

    void setTotals(RunningTotals totals) {
        setDouble(StatusCounter.REWARD, totals.recent().window().meanReturn().orElse(Double.NaN));
        setDouble(StatusCounter.RECENT_SPEED, totals.recentStepsPerSecond());
        set(StatusCounter.STEPS, totals.steps());
        set(StatusCounter.EPISODES, totals.episodes());
    }

    void setOutcome(RunState outcome) {
        counters.label(outcome.toString());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
