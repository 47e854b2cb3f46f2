package dev.canter.env.guard;

import dev.canter.common.internal.Redactor;
import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.ErrorPolicy;
import dev.canter.env.VectorEnv;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.Group;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntFunction;

/** What a guard keeps while all is well, and how that becomes the arrays of a dump. */
final class DumpRecorder {
    final SnapshotRing history;
    final Journal journal;
    private final VectorEnv env;
    private final NanGuardConfig config;
    private final Origin origin;

    DumpRecorder(VectorEnv env, NanGuardConfig config, Origin origin) {
        this.env = env;
        this.config = config;
        this.origin = origin;
        history = new SnapshotRing(env, config);
        journal = new Journal(env);
    }

    PendingDump evidence(BadRows bad, long step) {
        int[] chosen = bad.rows().stream().limit(config.maxEnvsToDump()).toArray();
        Optional<Path> model =
                env instanceof SimEnv sim ? sim.backend().model().file().map(Path::toAbsolutePath) : Optional.empty();
        var evidence = new PendingDump(new LinkedHashMap<>(), step, Instant.now(), model);
        Map<String, NpyArray> arrays = evidence.arrays();
        history.addTo(arrays, chosen);
        journal.addTo(arrays, chosen);
        addOutputs(arrays, bad.state(), chosen);
        if (env instanceof SimEnv sim) addPhysics(arrays, sim, chosen);
        int first = env.shard().firstRow();
        arrays.put(
                Entries.DUMPED_ROWS,
                NpyArray.of(Arrays.stream(chosen)
                        .mapToLong(row -> (long) first + row)
                        .toArray()));
        arrays.put(Entries.ROWS, NpyArray.scalar(env.rows()));
        arrays.put("meta_first_env_id", NpyArray.scalar(first));
        arrays.put("meta_buffer_size", NpyArray.scalar(config.bufferSize()));
        arrays.put("meta_buffer_len", NpyArray.scalar(history.size()));
        arrays.put("meta_supports_state_playback", NpyArray.scalar(canShowStates()));
        arrays.put(Entries.DETECTION_STEP, NpyArray.scalar(step));
        arrays.put(Entries.TIMESTAMP, NpyArray.scalar(evidence.time().getEpochSecond()));
        arrays.put(Entries.MODEL_FILE, NpyArray.scalar(model.map(Path::toString).orElse("")));
        arrays.put(Entries.REASON, NpyArray.scalar(Redactor.redact(bad.reason())));
        addOrigin(arrays);
        return evidence;
    }

    private boolean canShowStates() {
        return env instanceof SimEnv sim
                && sim.backend().capabilities().has(Capability.SNAPSHOTS)
                && sim.backend().capabilities().has(Capability.DRAWING);
    }

    private static void addOutputs(Map<String, NpyArray> arrays, EnvState state, int[] chosen) {
        for (Group group : state.observations().space().groups()) {
            if (group.type() != ElementType.FLOAT32) continue;
            arrays.put(
                    "last_obs_" + group.name(),
                    NpyArray.ofRows(List.of(state.observations().floats(group.name())), chosen, group.width())
                            .shaped(chosen.length, group.width()));
        }
        arrays.put(
                "last_reward",
                NpyArray.of(Arrays.stream(chosen).mapToDouble(state::reward).toArray()));
    }

    private static void addPhysics(Map<String, NpyArray> arrays, SimEnv sim, int[] chosen) {
        SimBackend backend = sim.backend();
        int width = backend.model().actuators().size();
        arrays.put(
                "last_controls",
                table(chosen, width, row -> Arrays.copyOfRange(sim.controls(), row * width, (row + 1) * width)));
        for (PhysicsParameter parameter : new TreeSet<>(backend.capabilities().parameters())) {
            arrays.put(
                    "param_" + parameter.name().toLowerCase(Locale.ROOT),
                    table(chosen, parameter.width(backend.model()), row -> backend.parameter(parameter, row)));
        }
    }

    private static NpyArray table(int[] chosen, int width, IntFunction<double[]> values) {
        return NpyArray.of(Arrays.stream(chosen)
                        .mapToObj(values)
                        .flatMapToDouble(Arrays::stream)
                        .toArray())
                .shaped(chosen.length, width);
    }

    private void addOrigin(Map<String, NpyArray> arrays) {
        EnvOptions options = env.shard().options();
        arrays.put(Entries.ENV_ID, NpyArray.scalar(origin.id()));
        arrays.put(Entries.SETTING_KEYS, NpyArray.of(origin.settings().keySet()));
        arrays.put(Entries.SETTING_VALUES, NpyArray.of(origin.settings().values()));
        arrays.put(Entries.SEED, NpyArray.scalar(options.seed()));
        arrays.put(Entries.DROPS_STEPS, NpyArray.scalar(options.onError() == ErrorPolicy.RESET));
        arrays.put(Entries.MAX_EPISODE_STEPS, NpyArray.scalar(options.maxEpisodeSteps()));
        arrays.put(Entries.FINITE_HORIZON, NpyArray.scalar(options.finiteHorizon()));
    }
}
