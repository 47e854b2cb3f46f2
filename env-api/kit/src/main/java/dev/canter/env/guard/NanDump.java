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
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A file that a {@link NanGuard} wrote, checked from end to end. An index counts its dumped rows from 0. */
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
        badRows = npz.numbers(Entries.BAD_ROWS, LAST_ROW);
        dumpedRows = npz.numbers(Entries.DUMPED_ROWS, LAST_ROW);
        detectionStep = npz.number(Entries.DETECTION_STEP, 0, Long.MAX_VALUE - 1);
        steps = npz.numbers(Entries.STEPS, Long.MAX_VALUE);
        time = Instant.ofEpochSecond(npz.number(Entries.TIMESTAMP, 0, Instant.MAX.getEpochSecond()));
        reason = npz.text(Entries.REASON);
        modelFile = npz.text(Entries.MODEL_FILE);
        origin = new Origin(npz.text(Entries.ENV_ID), settings(npz));
        options = new EnvOptions(npz.number(Entries.SEED, 0, Long.MAX_VALUE))
                .withOnError(npz.flag(Entries.DROPS_STEPS) ? ErrorPolicy.RESET : ErrorPolicy.STOP)
                .withMaxEpisodeSteps((int) npz.number(Entries.MAX_EPISODE_STEPS, -1, Integer.MAX_VALUE))
                .withFiniteHorizon(npz.flag(Entries.FINITE_HORIZON));
        states = npz.get(Entries.STATES, "<f4", steps.length, dumpedRows.length, -1);
        mocap = npz.get(Entries.MOCAP, "<f4", steps.length, dumpedRows.length, -1);
        recordedSteps = npz.has(Entries.SAVED_STEP) ? checkJournal() : 0;
    }

    /**
     * Reads a dump.
     *
     * @throws BadInputException if it is missing, damaged or at odds with itself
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
        NpyArray keys = npz.get(Entries.SETTING_KEYS, "<U", -1);
        int count = keys.shape().getFirst();
        if (count > MAX_SETTINGS) throw new IllegalArgumentException("it claims " + count + " settings");
        NpyArray values = npz.get(Entries.SETTING_VALUES, "<U", count);
        Map<String, String> settings = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) settings.put(keys.text(i), values.text(i));
        return settings;
    }

    private int checkJournal() {
        long saved = npz.number(Entries.SAVED_STEP, Math.max(0, detectionStep - Journal.SPAN), detectionStep);
        int count = (int) (detectionStep - saved) + 1;
        npz.get(Entries.ACTIONS, "<f4", count, dumpedRows.length, -1);
        npz.get(Entries.DISCRETE_ACTIONS, "<i8", count, dumpedRows.length, -1);
        for (int index = 0; index < dumpedRows.length; index++) npz.get(Entries.SAVED_STATE + index, "|u1", -1);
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

    /** By global number. */
    public int[] badRows() {
        return Arrays.stream(badRows).mapToInt(Math::toIntExact).toArray();
    }

    /** Those of them whose states it holds. */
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

    /** How many steps can be simulated again, the bad one being the last; 0 if it has no exact state. */
    public int recordedSteps() {
        return recordedSteps;
    }

    public Origin origin() {
        return origin;
    }

    /** The recorded model, or else its copy beside the dump. */
    public Optional<Path> model() {
        if (modelFile.isEmpty()) return Optional.empty();
        var recorded = new File(modelFile);
        if (recorded.isFile()) return Optional.of(recorded.toPath());
        return Optional.of(DumpFiles.modelCopy(file, modelFile)).filter(Files::isRegularFile);
    }

    Shard shard(int index) {
        return new Shard((int) dumpedRows[index], 1, options);
    }

    float[] mocap(int snapshot, int index) {
        return part(mocap, snapshot, index);
    }

    TrainingState savedState(int index) {
        ByteBuffer data = npz.get(Entries.SAVED_STATE + index, "|u1", -1).data();
        byte[] bytes = new byte[data.capacity()];
        data.get(0, bytes);
        return new TrainingState(detectionStep + 1 - recordedSteps, List.of(bytes));
    }

    /** Fills the actions of one row. Throws {@link IllegalArgumentException} if their widths are others. */
    void copyActions(int step, int index, Actions out) {
        int at = step * dumpedRows.length + index;
        float[] continuous = out.continuous();
        int[] discrete = out.discrete();
        npz.get(Entries.ACTIONS, "<f4", -1, -1, continuous.length)
                .data()
                .asFloatBuffer()
                .get(at * continuous.length, continuous);
        LongBuffer choices = npz.get(Entries.DISCRETE_ACTIONS, "<i8", -1, -1, discrete.length)
                .data()
                .asLongBuffer();
        Arrays.setAll(discrete, i -> Math.clamp(choices.get(at * discrete.length + i), -1, Integer.MAX_VALUE));
    }

    private float[] part(NpyArray array, int snapshot, int index) {
        int at = Objects.checkIndex(snapshot, steps.length) * dumpedRows.length
                + Objects.checkIndex(index, dumpedRows.length);
        float[] values = new float[array.shape().getLast()];
        array.data().asFloatBuffer().get(at * values.length, values);
        return values;
    }
}
