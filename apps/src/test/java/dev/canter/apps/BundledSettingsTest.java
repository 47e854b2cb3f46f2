package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import dev.canter.trainer.config.Config;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class BundledSettingsTest {
    @TempDir
    private Path run;

    static Stream<Arguments> settings() {
        return Stream.of(BundledSettings.PRESETS, BundledSettings.WORKLOADS)
                .flatMap(bundled -> bundled.names().stream()
                        .flatMap(name -> Stream.of(List.<String>of(), environments(name, 1), environments(name, 7))
                                .map(change -> Arguments.of(bundled.kind(), name, change, bundled))));
    }

    /** A workload with a worker for each environment keeps that. */
    private static List<String> environments(String name, int count) {
        String rows = "num_environments=" + count;
        return name.equals("stragglers") ? List.of(rows, "env.workers=" + count) : List.of(rows);
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @MethodSource("settings")
    void makesAnUpdateWithAnyNumberOfEnvironments(
            String kind, String name, List<String> change, BundledSettings bundled) throws IOException {
        if (bundled.summary(name).contains("MuJoCo")) Simulators.assumeMujoco();
        Training.Builder training = Training.of(bundled.settings(name).withOverrides(change));
        // The settings must hold as they stand. Only then is the rollout cut to the shortest that fills the
        // minibatches.
        Config config = training.build().config();
        int rows = config.run().numEnvironments();
        int steps = Math.max(2, Math.ceilDiv(config.ppo().numMiniBatch(), rows));

        TrainingResult result = training.rolloutSteps(steps)
                .epochs(1)
                .updates(1)
                .runFolder(run)
                .quiet()
                .run();

        assertThat(result.steps()).as(kind).isEqualTo((long) rows * steps);
        assertThat(TestRuns.metrics(run).getFirst().get("learner/grad_norm").asDouble())
                .isPositive();
    }
}
