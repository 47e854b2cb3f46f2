package dev.canter.env;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.CallTracker;
import dev.canter.env.scene.Visible;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Observations;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@link VectorEnv#of} returns: one {@link Env} for each row, stepped one after another on one thread. */
final class SyncVectorEnv extends VectorEnv {
    private final Env[] envs;
    private final ActionReader action;
    private final ObservationWriter observation;

    private SyncVectorEnv(EnvSpec spec, Shard shard, List<Env> envs) {
        super(spec, shard);
        this.envs = envs.toArray(new Env[0]);
        action = new ActionReader(state);
        observation = new ObservationWriter(state);
    }

    /** Builds an environment for every row. If that fails, those already built are closed. */
    static VectorEnv create(Supplier<? extends Env> supplier, Shard shard) {
        List<Env> built = new ArrayList<>();
        try {
            return new SyncVectorEnv(buildInto(built, supplier, shard), shard, built);
        } catch (RuntimeException | Error e) {
            EnvException alsoFailed = closeAll(built, shard, 0);
            if (alsoFailed != null) e.addSuppressed(alsoFailed);
            throw e;
        }
    }

    private static EnvSpec buildInto(List<Env> built, Supplier<? extends Env> supplier, Shard shard) {
        Set<Env> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
        EnvSpec first = null;
        for (int row = shard.firstRow(); built.size() < shard.rows(); row++) {
            CallTracker.current().moveTo(row);
            Env env = callUserCode(supplier, row, "constructor");
            if (!distinct.add(env)) {
                throw new BadInputException(
                        "the supplier returned the same " + env.getClass().getName()
                                + " twice, but every row needs its own; pass a constructor, such as MyEnv::new");
            }
            built.add(env);
            EnvSpec spec = callUserCode(env::spec, row, "spec()");
            if (first != null && !spec.equals(first)) {
                throw new BadInputException("all environments must have one spec, but environment " + shard.firstRow()
                        + " has " + first + " and environment " + row + " has " + spec);
            }
            first = spec;
        }
        return Objects.requireNonNull(first);
    }

    /** A {@link BadInputException} is not wrapped, as it concerns the settings, not this row. */
    private static <T> T callUserCode(Supplier<? extends T> source, int row, String call) {
        try {
            return Objects.requireNonNull(source.get(), "null was returned");
        } catch (BadInputException e) {
            throw e;
        } catch (Throwable e) {
            throw EnvException.wrap(e, row, 0, call);
        }
    }

    @Override
    protected void applyActions(Actions actions) {
        action.read(actions);
    }

    @Override
    protected void advance() {
        for (int row = 0; row < envs.length; row++) {
            action.moveTo(row);
            state.track(row);
            try {
                envs[row].step(action, result(row));
            } catch (Throwable e) {
                throw state.failure(row, "step()", e);
            }
        }
    }

    @Override
    protected void updateState(Observations out) {
        for (int row = 0; row < envs.length; row++) {
            // A simulator that has dropped its step, or reported a non-finite value, may have no observation.
            if (state.rows[row].fault == null) observe(row);
        }
    }

    @Override
    protected void resetRows(int[] rows, int count, Observations out) {
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            state.track(row);
            try {
                envs[row].reset(episode(row));
            } catch (Throwable e) {
                throw state.failure(row, "reset()", e);
            }
            observe(row);
        }
    }

    private void observe(int row) {
        observation.begin(row);
        state.track(row);
        try {
            envs[row].observe(observation);
        } catch (Throwable e) {
            throw state.failure(row, "observe()", e);
        }
        observation.requireComplete();
    }

    @Override
    public Optional<Visible> visible(int row) {
        return envs[row] instanceof Visible visible ? Optional.of(visible) : Optional.empty();
    }

    @Override
    public boolean canSaveState() {
        return Arrays.stream(envs).allMatch(Saveable.class::isInstance);
    }

    @Override
    protected void saveRow(int row, DataOutput out) throws IOException {
        ((Saveable) envs[row]).save(out);
    }

    @Override
    protected void loadRow(int row, DataInput in) throws IOException {
        ((Saveable) envs[row]).load(in);
    }

    @Override
    protected String backendType() {
        return envs[0].getClass().getName();
    }

    @Override
    protected List<String> diagnosticWarnings() {
        return Arrays.stream(envs)
                .flatMap(env -> env.diagnosticWarnings().stream())
                .distinct()
                .toList();
    }

    @Override
    protected void release() {
        EnvException failure = closeAll(List.of(envs), shard(), stepCounter());
        if (failure != null) throw failure;
    }

    /** Closes every environment, and returns the first failure with later ones suppressed in it. */
    private static @Nullable EnvException closeAll(List<Env> envs, Shard shard, long step) {
        EnvException first = null;
        for (int row = 0; row < envs.size(); row++) {
            CallTracker.current().moveTo(shard.firstRow() + row);
            try {
                envs.get(row).close();
            } catch (Throwable e) {
                if (first == null) {
                    first = EnvException.wrap(e, shard.firstRow() + row, step, "close()");
                } else if (!e.equals(first)) {
                    first.addSuppressed(e);
                }
            }
        }
        return first;
    }
}
