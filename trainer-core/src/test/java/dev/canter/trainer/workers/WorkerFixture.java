package dev.canter.trainer.workers;

import dev.canter.env.EnvState;
import dev.canter.env.space.Observations;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.Schema;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.spi.ShardWorker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts {@link FaultyEnvFactory}s, and finds their processes. */
final class WorkerFixture {
    private static final Schema SCHEMA = new Schema() {
        @Override
        public Class<? extends Record> envParameters(String envId) {
            return FaultyEnvFactory.Faults.class;
        }

        @Override
        public Map<String, Map<String, Class<? extends Record>>> trainerSections() {
            return Map.of("ppo", Map.of());
        }

        @Override
        public void check(Config config) {}
    };

    private WorkerFixture() {}

    /** Two rows in one worker process, unless {@code settings} say otherwise. */
    static Config config(String... settings) {
        Map<String, Object> values = new HashMap<>(Map.of(
                "env.id",
                FaultyEnvFactory.class.getName(),
                "env.isolation",
                "process",
                "env.workers",
                1,
                "num_environments",
                2,
                "threads",
                1,
                "seed",
                5));
        for (String setting : settings) values.put(setting.split("=")[0], setting.split("=", 2)[1]);
        return Config.resolve(Settings.empty().with("the test", values), SCHEMA);
    }

    static EnvSource<?> source(String... settings) {
        return EnvSource.ofEvaluation(config(settings), new FaultyEnvFactory());
    }

    static Workers start(Path logs, String... settings) {
        Config config = config(settings);
        return Workers.start(
                source(settings),
                FaultyEnvFactory.SPEC,
                config.run().numEnvironments(),
                config.env().workers(),
                1,
                logs);
    }

    static EnvState step(ShardWorker shard) {
        shard.submit();
        return shard.await();
    }

    static List<ProcessHandle> processes() {
        return ProcessHandle.current().children().toList();
    }

    static void kill(ProcessHandle process) {
        process.destroyForcibly();
        process.onExit().join();
    }

    /** All that a trainer can read. */
    static List<Object> shown(ShardWorker shard) {
        EnvState state = shard.await();
        List<Object> shown = new ArrayList<>(List.of(
                text(state.observations()),
                text(state.finalObservations()),
                Arrays.toString(state.metrics()),
                Arrays.toString(state.resetInfo().get("start"))));
        for (int row = 0; row < shard.rows(); row++) {
            shown.add(Arrays.asList(
                    state.reward(row),
                    state.duration(row),
                    state.outcome(row),
                    state.terminated(row),
                    state.truncated(row),
                    state.steps(row),
                    state.episodeReturn(row),
                    state.episodeLength(row),
                    state.shortened(row),
                    state.dropReason(row)));
        }
        return shown;
    }

    private static String text(Observations observations) {
        if (observations == null) return "none";
        return Arrays.deepToString(new Object[] {observations.floats(0), observations.bytes(1), observations.ints(2)});
    }
}
