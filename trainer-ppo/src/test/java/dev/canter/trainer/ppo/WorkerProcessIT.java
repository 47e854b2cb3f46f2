package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.trainer.TinyRuns;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import dev.canter.trainer.WalkEnv;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class WorkerProcessIT {
    @TempDir
    private Path folder;

    /** Refuses to be built in any JVM that has not been told it is a worker. */
    static final class Shy extends WalkEnv {
        Shy() {
            if (!Boolean.getBoolean("worker")) throw new IllegalStateException("built in the trainer's JVM");
        }
    }

    private Training.Builder inProcesses(int workers) {
        return TinyRuns.tiny(Training.of(Shy.class), folder.resolve("processes"))
                .set("env.isolation", "process")
                .set("env.workers", workers)
                .set("env.worker_java_options", List.of("-Dworker=true"));
    }

    @Test
    void processesGiveTheWeightsAndScoresOfThreadsAlsoAcrossAResume() throws IOException {
        TrainingResult threads = TinyRuns.walk(folder.resolve("threads")).run();

        TinyRuns.stopAfter(2, inProcesses(2));
        TrainingResult processes = inProcesses(-1).run();

        assertThat(TinyRuns.state(processes)).isEqualTo(TinyRuns.state(threads));
        assertThat(processes.evaluate(20)).isEqualTo(threads.evaluate(20));
        assertThat(TinyRuns.log(folder.resolve("processes")))
                .contains("Worker processes: 2, each", "Worker processes: 1, each");
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void aSimulatorThatOwnsItsLoopGivesTheSameWeightsInAProcess() {
        List<Map<String, Tensor>> states = Stream.of("thread", "process")
                .map(isolation -> TinyRuns.state(
                        TinyRuns.tiny(Training.of(CallbackTrainingTest.Dispatch.class), folder.resolve(isolation))
                                .set("env.isolation", isolation)
                                .run()))
                .toList();

        assertThat(states.getLast()).isNotEmpty().isEqualTo(states.getFirst());
    }

    @Test
    void aLambdaIsRefusedBeforeAnyWork() {
        assertThatThrownBy(TinyRuns.tiny(Shy::new, folder).set("env.isolation", "process")::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("lambda", "Training.of(MyEnv.class)");
        assertThat(folder).isEmptyDirectory();
    }
}
