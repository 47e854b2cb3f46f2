package dev.canter.trainer;

import dev.canter.env.EnvFactory;
import dev.canter.policy.deploy.TrainedPolicy;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.eval.EvaluationResult;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.scoring.EvalRequest;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** How a run ended, and access to its checkpoints and its trained policy. */
public final class TrainingResult {
    /** Why a run ended. In each case its state is saved. */
    public enum Ending {
        /** The budget is spent. */
        FINISHED,
        /** A rule given to {@link Training.Builder#stopWhen} held. */
        ENDED_EARLY,
        /** It was asked to stop, and goes on when it is started again. */
        STOPPED
    }

    private final RunEnd end;
    private final int rank;
    private final RunFolder folder;
    private final @Nullable EnvFactory<?> environment;
    private final Settings secrets;

    TrainingResult(RunEnd end, int rank, RunFolder folder, @Nullable EnvFactory<?> environment, Settings secrets) {
        this.secrets = secrets;
        this.end = end;
        this.rank = rank;
        this.folder = folder;
        this.environment = environment;
    }

    TrainingResult withoutRequeue() {
        return new TrainingResult(end.withoutRequeue(), rank, folder, environment, secrets);
    }

    public Ending ending() {
        return end.ending();
    }

    /** The number of the signal that stopped the run, if one did. */
    public OptionalInt signal() {
        return end.stopCause() == null ? OptionalInt.empty() : end.stopCause().signal();
    }

    /** Whether the run has stopped, and SLURM will start its job again. */
    public boolean requeued() {
        return end.requeues();
    }

    /** Which of the run's processes this is; 0 for one that trains alone. */
    public int rank() {
        return rank;
    }

    public long steps() {
        return end.steps();
    }

    public long updates() {
        return end.updates();
    }

    public Path runFolder() {
        return folder.path();
    }

    public Path latestCheckpoint() {
        return folder.checkpoints().latest();
    }

    /** The file of the best policy. It exists once a run has finished, or has saved a policy with a score. */
    public Path bestCheckpoint() {
        return folder.checkpoints().best();
    }

    /** Loads the latest policy. */
    public TrainedPolicy policy() {
        return TrainedPolicy.load(latestCheckpoint());
    }

    /** Scores the latest policy in the environment it was trained in. {@link Evaluation} has more options. */
    public EvaluationResult evaluate(int episodes) {
        Evaluation evaluation = Evaluation.of(latestCheckpoint()).with(secrets.only(EvalRequest::acceptsKey));
        if (environment != null) evaluation.in(environment);
        return evaluation.episodes(episodes).run();
    }
}
