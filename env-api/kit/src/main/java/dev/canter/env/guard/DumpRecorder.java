package dev.canter.env.guard;

import dev.canter.common.internal.Redactor;
import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.ErrorPolicy;
import dev.canter.env.VectorEnv;
import dev.canter.env.sim.Capabilities;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.Group;
import dev.canter.env.space.Observations;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Holds the recent history that a {@link NanGuard} records, and turns it into a dump when a step goes wrong. */
final class DumpRecorder {
    final SnapshotRing snapshots;
    final ActionJournal journal;
    private final VectorEnv env;
    private final NanGuardConfig config;
    private final Origin origin;

    DumpRecorder(VectorEnv env, NanGuardConfig config, Origin origin) {
        this.env = env;
        this.config = config;
        this.origin = origin;
        snapshots = new SnapshotRing(env, config);
        journal = new ActionJournal(env);
    }

    PendingDump createDump(BadRows bad, EnvState state, long step) {
        int[] rows = bad.rows().stream().limit(config.maxEnvsToDump()).toArray();
        var arrays = new Npz();
        snapshots.addTo(arrays, rows);
        journal.addTo(arrays, rows);
        addOutputs(arrays, state, rows);
        Optional<Path> model = Optional.empty();
        boolean drawable = false;
        if (env instanceof SimEnv sim) {
            addPhysics(arrays, sim, rows);
            model = sim.backend().model().file().map(Path::toAbsolutePath);
            Capabilities declared = sim.backend().capabilities();
            drawable = declared.has(Capability.SNAPSHOTS) && declared.has(Capability.DRAWING);
        }
        Instant time = Instant.now();
        int firstRow = env.shard().firstRow();
        arrays.put(DumpKeys.DUMPED_ROWS, IntStream.of(rows).map(row -> firstRow + row));
        arrays.put("meta_num_envs_total", env.rows());
        arrays.put("meta_first_env_id", firstRow);
        arrays.put("meta_buffer_size", config.bufferSize());
        arrays.put("meta_buffer_len", snapshots.size());
        arrays.put("meta_supports_state_playback", drawable);
        arrays.put(DumpKeys.DETECTION_STEP, step);
        arrays.put(DumpKeys.TIMESTAMP, time.getEpochSecond());
        arrays.put(DumpKeys.MODEL_FILE, model.map(Path::toString).orElse(""));
        arrays.put(DumpKeys.REASON, Redactor.redact(bad.reason()));
        addOrigin(arrays);
        return new PendingDump(arrays, step, time, model);
    }

    private static void addOutputs(Npz arrays, EnvState state, int[] rows) {
        Observations observations = state.observations();
        for (Group group : observations.space().groups()) {
            if (group.type() != ElementType.FLOAT32) continue;
            NpyArray values = NpyArray.ofRows(List.of(observations.floats(group.name())), rows, group.width());
            arrays.put("last_obs_" + group.name(), values.shaped(rows.length, group.width()));
        }
        double[] rewards = IntStream.of(rows).mapToDouble(state::reward).toArray();
        arrays.put("last_reward", NpyArray.of(rewards));
    }

    private static void addPhysics(Npz arrays, SimEnv sim, int[] rows) {
        SimBackend backend = sim.backend();
        int width = backend.model().actuators().size();
        IntFunction<double[]> controls = row -> Arrays.copyOfRange(sim.controls(), row * width, (row + 1) * width);
        arrays.put("last_controls", table(rows, width, controls));
        for (PhysicsParameter parameter : new TreeSet<>(backend.capabilities().parameters())) {
            NpyArray values = table(rows, parameter.width(backend.model()), row -> backend.parameter(parameter, row));
            arrays.put("param_" + parameter.name().toLowerCase(Locale.ROOT), values);
        }
    }

    private static NpyArray table(int[] rows, int width, IntFunction<double[]> valuesOfRow) {
        DoubleStream values = IntStream.of(rows).mapToObj(valuesOfRow).flatMapToDouble(DoubleStream::of);
        return NpyArray.of(values.toArray()).shaped(rows.length, width);
    }

    /** Adds what {@link Replay} needs to build the environment again. */
    private void addOrigin(Npz arrays) {
        EnvOptions options = env.shard().options();
        arrays.put(DumpKeys.ENV_ID, origin.id());
        arrays.put(DumpKeys.SETTING_KEYS, NpyArray.of(origin.settings().keySet()));
        arrays.put(DumpKeys.SETTING_VALUES, NpyArray.of(origin.settings().values()));
        arrays.put(DumpKeys.SEED, options.seed());
        arrays.put(DumpKeys.DROPS_STEPS, options.onError() == ErrorPolicy.RESET);
        arrays.put(DumpKeys.MAX_EPISODE_STEPS, options.maxEpisodeSteps());
        arrays.put(DumpKeys.FINITE_HORIZON, options.finiteHorizon());
    }
}
