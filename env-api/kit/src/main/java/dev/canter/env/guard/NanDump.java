package dev.canter.env.guard;

import dev.canter.common.BadInputException;
import dev.canter.env.EnvOptions;
import dev.canter.env.ErrorPolicy;
import dev.canter.env.Shard;
import dev.canter.env.TrainingState;
import dev.canter.env.space.Actions;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A file that a {@link NanGuard} wrote, validated as it is read. An {@code index} here counts the
 * {@linkplain #dumpedRows dumped rows} from 0.
 */
public final class NanDump {
    private static final int MAX_SETTINGS = 100_000;
    private static final long LAST_ROW = Integer.MAX_VALUE - 1;

    private final Path file;
    private final Npz npz;
    private final long[] badRows;
    private final long[] dumpedRows;
    private final long[] steps;
    private final long detectionStep;
    private final Instant time;
    private final String reason;
    private final String modelFile;
    private final Origin origin;
    private final EnvOptions options;
    private final NpyArray states;
    private final NpyArray mocap;
    private final int recordedSteps;

    private NanDump(Path file, Npz npz) {
        this.file = file;
        this.npz = npz;
        badRows = npz.numbers(DumpKeys.BAD_ROWS, LAST_ROW);
        dumpedRows = npz.numbers(DumpKeys.DUMPED_ROWS, LAST_ROW);
        detectionStep = npz.number(DumpKeys.DETECTION_STEP, 0, Long.MAX_VALUE - 1);
        steps = npz.numbers(DumpKeys.STEPS, Long.MAX_VALUE);
        time = Instant.ofEpochSecond(npz.number(DumpKeys.TIMESTAMP, 0, Instant.MAX.getEpochSecond()));
        reason = npz.text(DumpKeys.REASON);
        modelFile = npz.text(DumpKeys.MODEL_FILE);
        origin = new Origin(npz.text(DumpKeys.ENV_ID), settings(npz));
        options = new EnvOptions(npz.number(DumpKeys.SEED, 0, Long.MAX_VALUE))
                .withOnError(npz.flag(DumpKeys.DROPS_STEPS) ? ErrorPolicy.RESET : ErrorPolicy.STOP)
                .withMaxEpisodeSteps((int) npz.number(DumpKeys.MAX_EPISODE_STEPS, -1, Integer.MAX_VALUE))
                .withFiniteHorizon(npz.flag(DumpKeys.FINITE_HORIZON));
        states = npz.get(DumpKeys.STATES, "<f4", steps.length, dumpedRows.length, -1);
        mocap = npz.get(DumpKeys.MOCAP, "<f4", steps.length, dumpedRows.length, -1);
        recordedSteps = npz.has(DumpKeys.SAVED_STEP) ? checkJournal() : 0;
    }

    /**
     * Reads a dump.
     *
     * @throws BadInputException if it is missing, damaged or inconsistent
     */
    public static NanDump read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException("there is no file " + file
                    + "; give a dump, such as nan_dumps/nan_dump_latest.npz in a run's folder");
        }
        try {
            return new NanDump(file.toRealPath(), Npz.read(file));
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException(file + " is not a whole NanGuard dump: " + e.getMessage(), e);
        }
    }

    private static Map<String, String> settings(Npz npz) {
        NpyArray keys = npz.get(DumpKeys.SETTING_KEYS, "<U", -1);
        int count = keys.shape().get(0);
        if (count > MAX_SETTINGS) throw new IllegalArgumentException("it claims " + count + " settings");
        NpyArray values = npz.get(DumpKeys.SETTING_VALUES, "<U", count);
        Map<String, String> settings = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) settings.put(keys.text(i), values.text(i));
        return settings;
    }

    /** Checks the shapes of the saved states and the actions, and returns the number of recorded steps. */
    private int checkJournal() {
        long saved = npz.number(
                DumpKeys.SAVED_STEP, Math.max(0, detectionStep - ActionJournal.SAVE_INTERVAL), detectionStep);
        int count = (int) (detectionStep - saved) + 1;
        npz.get(DumpKeys.ACTIONS, "<f4", count, dumpedRows.length, -1);
        npz.get(DumpKeys.DISCRETE_ACTIONS, "<i8", count, dumpedRows.length, -1);
        for (int index = 0; index < dumpedRows.length; index++) npz.get(DumpKeys.SAVED_STATE + index, "|u1", -1);
        return count;
    }

    public Path file() {
        return file;
    }

    /** The first step that went wrong, counted from 0. */
    public long detectionStep() {
        return detectionStep;
    }

    public Instant time() {
        return time;
    }

    /** What was wrong with the first bad row. */
    public String reason() {
        return reason;
    }

    /** All rows that went wrong, by their numbers among all shards and ranks. */
    public int[] badRows() {
        return Arrays.stream(badRows).mapToInt(Math::toIntExact).toArray();
    }

    /** The bad rows whose states the dump holds. */
    public int[] dumpedRows() {
        return Arrays.stream(dumpedRows).mapToInt(Math::toIntExact).toArray();
    }

    /** The step of each snapshot, oldest first. */
    public long[] snapshotSteps() {
        return steps.clone();
    }

    /** A row's positions and then its velocities. */
    public float[] state(int snapshot, int index) {
        return part(states, snapshot, index);
    }

    /** How many steps can be simulated again, up to and including the bad one; 0 if the dump has no exact state. */
    public int recordedSteps() {
        return recordedSteps;
    }

    public Origin origin() {
        return origin;
    }

    /** The model file at its recorded path, or else its copy beside the dump. */
    public Optional<Path> model() {
        if (modelFile.isEmpty()) return Optional.empty();
        var recorded = new File(modelFile);
        if (recorded.isFile()) return Optional.of(recorded.toPath());
        return Optional.of(PendingDump.modelCopy(file, modelFile)).filter(Files::isRegularFile);
    }

    Shard shard(int index) {
        return new Shard((int) dumpedRows[index], 1, options);
    }

    float[] mocap(int snapshot, int index) {
        return part(mocap, snapshot, index);
    }

    TrainingState savedState(int index) {
        ByteBuffer data = npz.get(DumpKeys.SAVED_STATE + index, "|u1", -1).data();
        byte[] bytes = new byte[data.capacity()];
        data.get(0, bytes);
        return new TrainingState(detectionStep + 1 - recordedSteps, List.of(bytes));
    }

    /** Copies a row's actions. Throws {@link IllegalArgumentException} if {@code out} has other widths. */
    void copyActions(int step, int index, Actions out) {
        int at = step * dumpedRows.length + index;
        float[] continuous = out.continuous();
        int[] discrete = out.discrete();
        NpyArray values = npz.get(DumpKeys.ACTIONS, "<f4", -1, -1, continuous.length);
        values.data().asFloatBuffer().get(at * continuous.length, continuous);
        NpyArray choices = npz.get(DumpKeys.DISCRETE_ACTIONS, "<i8", -1, -1, discrete.length);
        for (int i = 0; i < discrete.length; i++) {
            // A choice that does not fit an int must stay invalid, and not wrap around to a valid one.
            long choice = choices.data().getLong(Long.BYTES * (at * discrete.length + i));
            discrete[i] = (int) Math.max(-1, Math.min(choice, Integer.MAX_VALUE));
        }
    }

    private float[] part(NpyArray array, int snapshot, int index) {
        int at = Objects.checkIndex(snapshot, steps.length) * dumpedRows.length
                + Objects.checkIndex(index, dumpedRows.length);
        float[] values = new float[array.shape().get(2)];
        array.data().asFloatBuffer().get(at * values.length, values);
        return values;
    }
}
