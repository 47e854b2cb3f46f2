package dev.canter.trainer.workers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerResourcesTest {
    @Test
    void workersShareTheThreadsAndHalfTheMemory() {
        WorkerResources resources = WorkerResources.ofTraining(
                WorkerFixture.config("env.workers=-1", "threads=4", "num_environments=10"), -1, 1);

        assertThat(List.of(resources.processes(), resources.rows(), resources.threads()))
                .containsExactly(4, 3, 1);
        assertThat(4L * resources.heapMb()).isLessThanOrEqualTo(resources.machineMb() / 2);
        assertThat(WorkerResources.ofTraining(WorkerFixture.config("threads=8", "env.workers=2"), 2, 1)
                        .threads())
                .isEqualTo(4);
        assertThat(WorkerResources.ofTraining(WorkerFixture.config("eval.interval=1"), 1, 1)
                        .processes())
                .isEqualTo(2);
    }

    @Test
    void anEvaluationCountsOnlyTheWorkersThatItStarts() {
        WorkerResources resources = WorkerResources.ofEvaluation(
                WorkerFixture.config("env.workers=8", "num_environments=16", "eval.interval=1", "eval.episodes=3"));

        assertThat(List.of(resources.processes(), resources.rows())).containsExactly(3, 1);
    }

    @Test
    void theTotalIsStatedAndMustFit(@TempDir Path folder) {
        var resources = new WorkerResources(16, 1, 1000, 1, 8192, folder);

        assertThat(resources.describe(FaultyEnvFactory.SPEC))
                .contains("16, each with a heap of 1000 MB and 1 thread", "17027 MB in all");
        assertThatThrownBy(() -> resources.require(FaultyEnvFactory.SPEC, 0))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("17027 MB", "there are 8192 MB", "env.worker_heap_mb");
    }

    @Test
    void aShortageOfSharedMemoryGivesBothSizesAndTheSetting(@TempDir Path folder) {
        EnvSpec huge = EnvSpec.of(ObservationSpace.vector(1 << 26), ActionSpace.discrete(2));

        assertThatThrownBy(() -> new WorkerResources(1 << 21, 1, 16, 1, Long.MAX_VALUE, folder).require(huge, 0))
                .isInstanceOf(BadInputException.class)
                .hasMessageMatching("worker processes need \\d{10} MB of shared memory, but .* has \\d+ MB"
                        + " free.*env.shared_memory_folder");
    }

    @Test
    void aShardOfMoreThanTwoGigabytesIsRefused(@TempDir Path folder) {
        EnvSpec huge = EnvSpec.of(ObservationSpace.vector(1 << 26), ActionSpace.discrete(2));

        assertThatThrownBy(() -> new WorkerResources(1, 8, 16, 1, Long.MAX_VALUE, folder).require(huge, 0))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("only 2 GB", "raise env.workers");
    }

    @Test
    void aMissingFolderIsRefused(@TempDir Path folder) {
        assertThatThrownBy(() -> WorkerFixture.source("env.shared_memory_folder=" + folder.resolve("absent")))
                .hasMessageStartingWith("env.shared_memory_folder = ");
    }
}
