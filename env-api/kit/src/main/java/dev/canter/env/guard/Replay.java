package dev.canter.env.guard;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Problems;
import dev.canter.common.internal.Redactor;
import dev.canter.common.internal.Suggestions;
import dev.canter.env.EnvException;
import dev.canter.env.EnvFactory;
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

/** One row of a dump, built anew: to be looked at, or to be simulated again. */
public final class Replay implements AutoCloseable {
    private static final String MODEL_KEY = "env.model";

    private final NanDump dump;
    private final int index;
    private final VectorEnv env;
    private List<Snapshot> frames;

    /**
     * How a simulation ended.
     *
     * @param step the last one that was taken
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
     * @param index among the dumped rows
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
        List<String> hidden = known.stream()
                .filter(key ->
                        Redactor.PLACEHOLDER.equals(dump.origin().settings().get(key)))
                .toList();
        new SecretSettings(keys, hidden).register(settings);
        var problems = new Problems()
                .require(
                        index >= 0 && index < rows,
                        "the index",
                        index,
                        "from 0 to " + (rows - 1) + ": it counts the dumped rows");
        changes.keySet().stream()
                .filter(key -> !known.contains(key))
                .forEach(key -> problems.add(
                        key + " is no setting of " + factory.name() + "." + Suggestions.didYouMean(key, known)));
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
            throw misfit(String.valueOf(e.getMessage()));
        }
    }

    /** Takes the recorded actions from the exact state. The frames are then those of these steps. */
    public Result simulate() {
        if (dump.recordedSteps() == 0) {
            throw new BadInputException(dump.file() + " cannot be simulated, as it holds no exact state of its rows");
        }
        rewind();
        frames = new ArrayList<>();
        var actions = new Actions(env.spec().actions(), 1);
        for (int i = 0; i < dump.recordedSteps(); i++) {
            long step = env.stepCounter();
            backendToShow().map(SimBackend::snapshot).filter(Replay::isFinite).ifPresent(frames::add);
            try {
                dump.copyActions(i, index, actions);
            } catch (IllegalArgumentException e) {
                throw misfit(String.valueOf(e.getMessage()));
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

    /** An environment to hand to a playback: each of its steps shows the next frame, round and round. */
    public VectorEnv slideshow() {
        if (frames.isEmpty()) throw new IllegalStateException("there are no frames to show");
        // A failed simulation may have left the backend refusing all else.
        rewind();
        return new Slideshow(
                (Drawable) env.visible(0).orElseThrow(), backendToShow().orElseThrow(), frames);
    }

    private Optional<SimBackend> backendToShow() {
        return env instanceof SimEnv sim
                        && sim.backend().capabilities().has(Capability.SNAPSHOTS)
                        && env.visible(0).filter(Drawable.class::isInstance).isPresent()
                ? Optional.of(sim.backend())
                : Optional.empty();
    }

    private List<Snapshot> recordedFrames() {
        Optional<SimBackend> backend = backendToShow();
        if (backend.isEmpty()) return List.of();
        Snapshot present = backend.get().snapshot();
        Snapshot.Layout layout = present.layout();
        return IntStream.range(0, dump.snapshotSteps().length)
                .mapToObj(snapshot -> {
                    float[] state = dump.state(snapshot, index);
                    float[] mocap = dump.mocap(snapshot, index);
                    if (state.length != layout.nq() + layout.nv() || mocap.length > 7 * layout.mocapBodies()) {
                        throw misfit("its states have " + state.length + " values, but the model has " + layout);
                    }
                    float[] values = present.values().clone();
                    System.arraycopy(state, 0, values, 1, state.length);
                    System.arraycopy(mocap, 0, values, 1 + state.length, mocap.length);
                    return new Snapshot(layout, values);
                })
                .filter(Replay::isFinite)
                .toList();
    }

    private static boolean isFinite(Snapshot snapshot) {
        return IntStream.range(0, snapshot.values().length).allMatch(i -> Float.isFinite(snapshot.values()[i]));
    }

    private BadInputException misfit(String problem) {
        return new BadInputException(dump.file() + " does not fit the environment as it is built now: " + problem);
    }

    @Override
    public void close() {
        env.close();
    }
}
