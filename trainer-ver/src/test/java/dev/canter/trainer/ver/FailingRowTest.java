package dev.canter.trainer.ver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.trainer.Training;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One row fails while the others go on, perhaps in the middle of an update. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FailingRowTest {
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private final AtomicLong updates = new AtomicLong();

    @TempDir
    private Path folder;

    @AfterEach
    void release() {
        released.complete(true);
    }

    /** Row 2 meets its fault after the third update. */
    private final class Faulty implements Env {
        private final Runnable fault;
        private int row;

        Faulty(Runnable fault) {
            this.fault = fault;
        }

        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2))
                    .withTimeLimit(5);
        }

        @Override
        public void reset(Episode episode) {
            row = episode.row();
        }

        @Override
        public void step(Action action, Step step) {
            if (row == 2 && updates.get() >= 3) fault.run();
            step.reward(action.discrete());
        }

        @Override
        public void observe(Observation out) {
            out.put((float) row);
        }
    }

    @ParameterizedTest
    @CsvSource({"4, false", "4, true", "-1, true"})
    void anExceptionLosesNoUpdate(int workers, boolean overlap) {
        Runnable crash = () -> {
            throw new IllegalStateException("a rare bug");
        };
        assertFailsAndResumes(training(crash, workers, overlap), "a rare bug");
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"4, false", "4, true", "-1, false"})
    void aHangIsNamedAndLosesNoUpdate(int workers, boolean overlap) {
        assertFailsAndResumes(
                training(released::join, workers, overlap).set("env.step_timeout", 0.2), "the simulator hangs");
    }

    private Training.Builder training(Runnable fault, int workers, boolean overlap) {
        return VerRuns.tiny(() -> new Faulty(fault), folder)
                .set("env.workers", workers)
                .set(VerRuns.OVERLAP, overlap)
                .updates(1_000_000)
                .listener(VerRuns.onUpdate(report -> updates.set(report.updates())));
    }

    private void assertFailsAndResumes(Training.Builder training, String message) {
        assertThatThrownBy(training::run).hasMessageContainingAll(message, "environment 2,");

        long made = updates.get();
        assertThat(CheckpointFile.read(folder.resolve("checkpoints/latest.safetensors"))
                        .text("update"))
                .isEqualTo(Long.toString(made));
        assertThat(VerRuns.tiny(() -> new Faulty(() -> {}), folder)
                        .updates(made + 2)
                        .run()
                        .updates())
                .isEqualTo(made + 2);
    }
}
