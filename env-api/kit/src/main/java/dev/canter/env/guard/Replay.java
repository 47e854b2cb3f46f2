package dev.canter.env.guard;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Redactor;
import dev.canter.common.internal.Suggestions;
import dev.canter.common.validation.Problems;
import dev.canter.env.EnvException;
import dev.canter.env.EnvFactory;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.scene.Drawable;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.Key;
import dev.canter.env.settings.SecretSettings;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.sim.Snapshot;
import dev.canter.env.space.Actions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Rebuilds one row of a {@link NanDump}, to show its snapshots or to simulate its last steps again. */
public final class Replay implements AutoCloseable {
    private static final String MODEL_KEY = "env.model";

    private final NanDump dump;
    private final int index;
    private final VectorEnv env;
    private List<Snapshot> frames;

    /**
     * How a simulation ended.
     *
     * @param step the last step that was taken
     * @param failure what went wrong in it, if anything did
     */
    public record Result(long step, Optional<String> failure) {}

    private Replay(NanDump dump, int index, VectorEnv env) {
        this.dump = dump;
        this.index = index;
        this.env = env;
        rewind();
        frames = recordedFrames();
    }

    /**
     * Builds the row as it was configured.
     *
     * @param index which of the dump's rows, counted from 0
     * @param changes {@code env.*} settings to try in place of the recorded ones, and the secrets, which no dump holds
     */
    public static <P extends Record> Replay open(
            NanDump dump, int index, EnvFactory<P> factory, Map<String, String> changes) {
        int rows = dump.dumpedRows().length;
        Map<String, String> settings = new LinkedHashMap<>(dump.origin().settings());
        dump.model().ifPresent(model -> settings.replace(MODEL_KEY, model.toString()));
        settings.putAll(changes);
        List<Key> keys = Binder.keys(factory.parameterType(), "env", settings);
        List<String> known = keys.stream().map(Key::name).toList();
        Map<String, String> recorded = dump.origin().settings();
        List<String> secretKeys = known.stream()
                .filter(key -> Redactor.PLACEHOLDER.equals(recorded.get(key)))
                .toList();
        new SecretSettings(keys, secretKeys).register(settings);
        var problems = new Problems();
        String range = "from 0 to " + (rows - 1) + ": it counts the dumped rows";
        problems.require(index >= 0 && index < rows, "the index", index, range);
        for (String key : changes.keySet()) {
            if (known.contains(key)) continue;
            problems.add(key + " is no setting of " + factory.name() + "." + Suggestions.didYouMean(key, known));
        }
        problems.collect(() -> SecretSettings.requireGiven(settings)).throwIfAny();
        VectorEnv env = factory.create(Binder.bind(factory.parameterType(), "env", settings), dump.shard(index));
        try {
            return new Replay(dump, index, env);
        } catch (RuntimeException | Error e) {
            Failures.closeAfter(e, env);
            throw e;
        }
    }

    private void rewind() {
        try {
            if (dump.recordedSteps() > 0) env.importState(dump.savedState(index));
            env.initialize();
        } catch (EnvException | BadInputException e) {
            throw mismatch(String.valueOf(e.getMessage()));
        }
    }

    /** Restores the exact state and repeats the recorded actions. These steps then replace the dump's frames. */
    public Result simulate() {
        if (dump.recordedSteps() == 0) {
            throw new BadInputException(dump.file() + " cannot be simulated, as it holds no exact state of its rows");
        }
        rewind();
        frames = new ArrayList<>();
        var actions = new Actions(env.spec().actions(), 1);
        for (int i = 0; i < dump.recordedSteps(); i++) {
            long step = env.stepCounter();
            drawableBackend().map(SimBackend::snapshot).filter(Replay::isFinite).ifPresent(frames::add);
            try {
                dump.copyActions(i, index, actions);
            } catch (IllegalArgumentException e) {
                throw mismatch(String.valueOf(e.getMessage()));
            }
            try {
                String dropped = env.step(actions).dropReason(0);
                // An environment may drop earlier steps for reasons of its own.
                if (dropped != null && step == dump.detectionStep()) return new Result(step, Optional.of(dropped));
            } catch (EnvException e) {
                return new Result(step, Optional.ofNullable(e.getMessage()));
            }
        }
        return new Result(dump.detectionStep(), Optional.empty());
    }

    /** How many snapshots can be shown, which leaves out those that are not finite. */
    public int frames() {
        return frames.size();
    }

    /** Returns an environment for a playback. Each of its steps shows the next frame, in an endless loop. */
    public VectorEnv slideshow() {
        if (frames.isEmpty()) throw new IllegalStateException("there are no frames to show");
        // A failed simulation can leave the backend faulted, and it then refuses to restore a snapshot.
        rewind();
        var row = (Drawable) env.visible(0).orElseThrow();
        var slideshow = new Slideshow(row, drawableBackend().orElseThrow(), frames);
        return VectorEnv.of(() -> slideshow, new Shard(1, new EnvOptions(0)));
    }

    private Optional<SimBackend> drawableBackend() {
        if (!(env instanceof SimEnv sim && env.visible(0).orElse(null) instanceof Drawable)) return Optional.empty();
        return Optional.of(sim.backend())
                .filter(backend -> backend.capabilities().has(Capability.SNAPSHOTS));
    }

    private List<Snapshot> recordedFrames() {
        Optional<SimBackend> backend = drawableBackend();
        if (backend.isEmpty()) return List.of();
        Snapshot present = backend.get().snapshot();
        Snapshot.Layout layout = present.layout();
        List<Snapshot> recorded = new ArrayList<>();
        for (int i = 0, count = dump.snapshotSteps().length; i < count; i++) {
            float[] state = dump.state(i, index);
            float[] mocap = dump.mocap(i, index);
            if (state.length != layout.nq() + layout.nv() || mocap.length > 7 * layout.mocapBodies()) {
                throw mismatch("its states have " + state.length + " values, but the model has " + layout);
            }
            // A snapshot's first value is the time, which a dump does not hold.
            float[] values = present.values().clone();
            System.arraycopy(state, 0, values, 1, state.length);
            System.arraycopy(mocap, 0, values, 1 + state.length, mocap.length);
            recorded.add(new Snapshot(layout, values));
        }
        return recorded.stream().filter(Replay::isFinite).toList();
    }

    private static boolean isFinite(Snapshot snapshot) {
        return IntStream.range(0, snapshot.values().length).allMatch(i -> Float.isFinite(snapshot.values()[i]));
    }

    private BadInputException mismatch(String problem) {
        return new BadInputException(dump.file() + " does not fit the environment as it is built now: " + problem);
    }

    @Override
    public void close() {
        env.close();
    }
}
