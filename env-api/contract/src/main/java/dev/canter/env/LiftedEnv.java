package dev.canter.env;

import dev.canter.env.scene.Visible;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Observations;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A vector environment whose rows are single environments. */
final class LiftedEnv extends VectorEnv {
    private final Env[] envs;
    private final ActionReader action;
    private final ObservationWriter observation;

    LiftedEnv(EnvSpec spec, Shard shard, List<Env> envs) {
        super(spec, shard);
        this.envs = envs.toArray(new Env[0]);
        action = new ActionReader(state);
        observation = new ObservationWriter(state);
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
            // A simulator that has given up on its step may have nothing to show.
            if (state.rows[row].flaw == null) observe(row);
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
        EnvException failure = Instances.closeAll(List.of(envs), shard(), stepCounter());
        if (failure != null) throw failure;
    }
}
