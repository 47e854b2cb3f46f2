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

/** All that a run shares with its report worker and with other processes: counters and a ring, in one hidden file. */
@SuppressWarnings("EnumOrdinal") // other processes find the counters by name
final class StatusFile implements Closeable {
    private static final String FILE_NAME = ".status";
    private static final int RING_CAPACITY = 256 * 1024;
    private static final long RING_OFFSET = Counters.bytesFor(Counter.values().length);

    private static final Replaceable EARLIER_BOARD =
            Replaceable.IN_LOCKED_FOLDER.or(file -> Counters.read(file).isPresent());

    private final MappedFile file;
    private final Counters counters;

    private StatusFile(MappedFile file) {
        this.file = file;
        this.counters = new Counters(
                file, Stream.of(Counter.values()).map(counter -> counter.key).toList());
    }

    /** The file is filled in under another name, so that a reader never sees it half made. */
    static StatusFile create(Path runFolder, SavedReports state) throws IOException {
        try (var draft = new Draft(runFolder.resolve(FILE_NAME))) {
            StatusFile board =
                    new StatusFile(MappedFile.create(draft.path(), RING_OFFSET + Ring.bytesFor(RING_CAPACITY)));
            board.set(Counter.PID, ProcessHandle.current().pid());
            state.counters().forEach(board::set);
            board.show(state.window(), state.window().episodes().meanReturn());
            try {
                draft.publish(EARLIER_BOARD);
            } catch (IOException e) {
                board.close();
                throw e;
            }
            return board;
        }
    }

    /** Empty if no run has started in the folder. */
    static Optional<RunStatus> read(Path runFolder) throws IOException {
        return Counters.read(runFolder.resolve(FILE_NAME)).map(found -> {
            RunState state = RunFiles.parseState(found.label()).orElse(found.live() ? RunState.RUNNING : RunState.DIED);
            return status(state, counter -> found.values().getOrDefault(counter.key, 0L));
        });
    }

    static RunStatus status(RunState state, ToLongFunction<Counter> counters) {
        long steps = counters.applyAsLong(Counter.STEPS);
        long episodes = counters.applyAsLong(Counter.EPISODES);
        double seconds = counters.applyAsLong(Counter.ELAPSED) / 1e9;
        double end = counters.applyAsLong(Counter.EXPECTED_END) / 1e9;
        double speed = Double.longBitsToDouble(counters.applyAsLong(Counter.RECENT_SPEED));
        double reward = Double.longBitsToDouble(counters.applyAsLong(Counter.REWARD));
        Map<String, Double> split = new LinkedHashMap<>();
        for (Counter part : Counter.TIME_SPLIT) split.put(part.key, counters.applyAsLong(part) / 1e9);
        return new RunStatus(
                state,
                counters.applyAsLong(Counter.PID),
                steps,
                counters.applyAsLong(Counter.UPDATES),
                Double.longBitsToDouble(counters.applyAsLong(Counter.PROGRESS)),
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

    long get(Counter counter) {
        return counters.get(counter.ordinal());
    }

    void set(Counter counter, long value) {
        counters.set(counter.ordinal(), value);
    }

    void setFraction(Counter counter, double value) {
        set(counter, Double.doubleToLongBits(value));
    }

    void add(Counter counter, long amount) {
        counters.add(counter.ordinal(), amount);
    }

    void add(Phase phase, long nanos) {
        counters.add(phase.ordinal(), nanos);
    }

    void show(RunningTotals window, OptionalDouble reward) {
        setFraction(Counter.REWARD, reward.orElse(Double.NaN));
        setFraction(Counter.RECENT_SPEED, window.stepsPerSecond());
        set(Counter.STEPS, window.allSteps());
        set(Counter.EPISODES, window.allEpisodes());
    }

    void showOutcome(RunState outcome) {
        counters.label(outcome.toString());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
