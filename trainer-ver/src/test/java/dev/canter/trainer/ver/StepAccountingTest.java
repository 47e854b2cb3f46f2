package dev.canter.trainer.ver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.canter.trainer.TrainingResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

/** Whole runs under random delays, with every step of every rollout accounted for by {@link AuditingAgent}. */
@Tag("slow")
class StepAccountingTest {
    @Provide
    Arbitrary<Scenario> scenarios() {
        return Arbitraries.randomValue(random -> Scenario.draw(random.nextLong()));
    }

    @Property(seed = "1", tries = 60, shrinking = ShrinkingMode.OFF)
    void everyStepIsLearnedFromOnceAndAsItHappened(@ForAll("scenarios") Scenario scenario) throws IOException {
        Path folder = Files.createTempDirectory("canter-ver");
        try {
            assertTimeoutPreemptively(Duration.ofMinutes(2), () -> audit(scenario, folder));
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
            }
        }
    }

    private static void audit(Scenario scenario, Path folder) throws IOException {
        var journal = new StepJournal(scenario);
        var audit = new AtomicReference<AuditingAgent>();

        TrainingResult result = CustomVerAgent.train(scenario.training(journal::newEnv, folder), setup -> {
            audit.set(new AuditingAgent(setup, scenario, journal));
            return audit.get();
        });

        assertThat(result.updates()).isEqualTo(Scenario.UPDATES);
        assertThat(result.steps())
                .isEqualTo(IntStream.range(0, scenario.rows())
                        .map(audit.get()::learned)
                        .sum());
        assertThat(VerRuns.logged(folder, "learner/fraction_stale"))
                .isEqualTo(audit.get().staleFractions());
        for (int row = 0; row < scenario.rows() && !scenario.overlap(); row++) {
            assertThat(journal.row(row).size() - audit.get().learned(row))
                    .as("steps left in flight")
                    .isBetween(0, scenario.variable() ? 1 : 0);
        }
        assertThat(VerRuns.collectingThreads()).isEmpty();
    }
}
