package dev.canter.trainer;

import dev.canter.common.BadInputException;
import dev.canter.env.Env;
import dev.canter.env.EnvFactory;
import dev.canter.policy.config.Activation;
import dev.canter.reporting.RunStatus;
import dev.canter.reporting.worker.Reporter;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.ranks.RankLauncher;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.StopCause;
import dev.canter.trainer.run.StopRequest;
import dev.canter.trainer.workers.EnvCatalog;
import dev.canter.transport.ranks.RankGroup;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A training run. Running the same one again in the same folder resumes it.
 *
 * <pre>{@code
 * TrainingResult result = Training.of(Corridor::new).totalSteps(100_000).runFolder(Path.of("runs/corridor")).run();
 * double reward = result.evaluate(100).reward();
 * int action = result.policy().newEpisode().act(observation).discrete();
 * }</pre>
 */
public final class Training {
    private final TrainingOptions options;
    private final StopRequest stop = new StopRequest();
    private final AtomicBoolean started = new AtomicBoolean();

    private Training(TrainingOptions options) {
        this.options = options;
    }

    /** Trains on new environments from {@code supplier}, one for each row. */
    public static Builder of(Supplier<? extends Env> supplier) {
        return of(EnvFactory.of(EnvCatalog.SUPPLIED, supplier));
    }

    /** Trains on a class with a no-argument constructor. Checkpoints name it, so {@code canter eval} can load it. */
    public static Builder of(Class<? extends Env> type) {
        return of(EnvCatalog.of(type));
    }

    public static Builder of(EnvFactory<?> factory) {
        return new Builder(factory).set("env.id", factory.name());
    }

    /** Trains on the environment that {@code env.id} names in these settings. */
    public static Builder of(Settings settings) {
        return new Builder(null).with(settings);
    }

    /** Reads a run's live counters, from any process and with no JVM option; empty if none has started there. */
    public static Optional<RunStatus> status(Path runFolder) throws IOException {
        return Reporter.statusOf(runFolder);
    }

    /** The settings of a new run, checked and with all defaults. */
    public Config config() {
        return RunSetup.checkedConfig(options);
    }

    /**
     * Trains on the run's own threads, all of which have ended when it returns, unless one hangs in a simulator.
     * Listeners run on the calling thread.
     *
     * @throws BadInputException before any work, if a setting, the folder or a saved state cannot be used
     * @throws RankException if another rank has ended the run
     */
    public TrainingResult run() {
        if (started.getAndSet(true)) throw new IllegalStateException("a training runs once; build another to resume");
        return RunSetup.withPlan(options, stop, Training::train);
    }

    private static RunEnd train(RunSetup setup, RunPlan plan) {
        if (setup.isLeader()) return setup.newLoop(plan).run();
        return setup.newFollower(plan).run();
    }

    /** Asks the run, from any thread, to save and return after the update under way. So does an interrupt. */
    public void stop() {
        stop.request(new StopCause("a call of stop()", 0));
    }

    /** Gathers the settings of a run; what is set later wins. They are checked together when it starts. */
    public static final class Builder {
        private final @Nullable EnvFactory<?> environment;
        private final List<TrainingListener> listeners = new ArrayList<>();
        private Settings settings = Settings.empty();
        private @Nullable Path runFolder;
        private @Nullable PrintStream console = System.err;
        private boolean handlesSignals;
        private Supplier<RankLauncher> launcher = RankLauncher::detect;
        private Predicate<UpdateReport> stopRule = _ -> false;

        private Builder(@Nullable EnvFactory<?> environment) {
            this.environment = environment;
        }

        /** Where the run's files go; by default a new folder under {@code runs}. */
        public Builder runFolder(Path folder) {
            runFolder = folder;
            return this;
        }

        public Builder totalSteps(long steps) {
            return set("total_num_steps", steps);
        }

        /** The length of the run in updates, in place of steps. */
        public Builder updates(long updates) {
            return set("num_updates", updates);
        }

        public Builder seed(long seed) {
            return set("seed", seed);
        }

        public Builder threads(int threads) {
            return set("threads", threads);
        }

        public Builder environments(int count) {
            return set("num_environments", count);
        }

        /** The steps of each environment between two updates. */
        public Builder rolloutSteps(int steps) {
            return set("rl.ppo.num_steps", steps);
        }

        public Builder epochs(int epochs) {
            return set("rl.ppo.ppo_epoch", epochs);
        }

        public Builder minibatches(int count) {
            return set("rl.ppo.num_mini_batch", count);
        }

        public Builder learningRate(double rate) {
            return set("rl.ppo.lr", rate);
        }

        public Builder discount(double gamma) {
            return set("rl.ppo.gamma", gamma);
        }

        public Builder entropyWeight(double weight) {
            return set("rl.ppo.entropy_coef", weight);
        }

        public Builder hiddenLayers(Activation activation, int... widths) {
            return set("policy.activation", activation)
                    .set("policy.hidden", Arrays.stream(widths).boxed().toList());
        }

        /** Evaluates every so many updates; the best checkpoint is then the one that evaluated best. */
        public Builder evaluateEvery(int updates, int episodes) {
            return set("eval.interval", updates).set("eval.episodes", episodes);
        }

        /** Any setting, by its key: text, a number, a boolean, an enum constant, a path or a list. */
        public Builder set(String key, Object value) {
            return with(Settings.empty().with("the builder", Map.of(key, value)));
        }

        public Builder with(Settings more) {
            settings = settings.and(more);
            return this;
        }

        public Builder listener(TrainingListener listener) {
            listeners.add(listener);
            return this;
        }

        /** Finishes the run at the first update for which this rule, or another, holds. */
        public Builder stopWhen(Predicate<UpdateReport> rule) {
            stopRule = stopRule.or(rule);
            return this;
        }

        /** Where progress is shown; by default on standard error. */
        public Builder console(PrintStream stream) {
            console = stream;
            return this;
        }

        /** Shows no progress; the run folder still gets all reports. */
        public Builder quiet() {
            console = null;
            return this;
        }

        /**
         * Lets the run handle signals and end the JVM. While it lasts, SIGINT and SIGTERM make it save and return, and
         * a second one ends the JVM. SIGUSR1 makes it save, and requeue its SLURM job. A rank that has lost another,
         * and is stuck in its simulator, ends its JVM.
         */
        public Builder handleSignals() {
            handlesSignals = true;
            return this;
        }

        /**
         * Trains in so many processes on this machine. The others run this JVM's command again, so the program must
         * start the same training in each, and no second one. Listeners are called only on rank 0. Without this call,
         * the ranks are those of {@code mpirun} or {@code srun}, if either started the process.
         */
        public Builder ranks(int count) {
            launcher = () -> RankLauncher.of(count);
            return this;
        }

        /**
         * Trains as one rank of a group that the caller has joined on this machine. The run closes it.
         *
         * @hidden
         */
        public Builder ranks(RankGroup group) {
            launcher = () -> RankLauncher.joined(group);
            return this;
        }

        public Training build() {
            return new Training(new TrainingOptions(
                    settings, environment, runFolder, console, handlesSignals, launcher, listeners, stopRule));
        }

        /** Builds the run and {@linkplain Training#run runs} it. */
        public TrainingResult run() {
            return build().run();
        }
    }
}
