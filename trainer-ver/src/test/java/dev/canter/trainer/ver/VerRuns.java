package dev.canter.trainer.ver;

import dev.canter.env.Env;
import dev.canter.policy.config.Activation;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingListener;
import dev.canter.trainer.UpdateReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Tiny runs, and what they leave behind. */
final class VerRuns {
    static final int ROWS = 4;
    static final int ROLLOUT = 8;
    static final String OVERLAP = "rl.ver.overlap_rollouts_and_learn";

    private VerRuns() {}

    static Training.Builder tiny(Supplier<? extends Env> env, Path folder) {
        return tiny(Training.of(new InlineEnvFactory(env)), folder);
    }

    /** Six updates, with a thread for each row. */
    static Training.Builder tiny(Training.Builder builder, Path folder) {
        return builder.runFolder(folder)
                .quiet()
                .set("trainer_name", "ver")
                .threads(1)
                .environments(ROWS)
                .set("env.workers", ROWS)
                .rolloutSteps(ROLLOUT)
                .epochs(1)
                .minibatches(2)
                .hiddenLayers(Activation.TANH, 8)
                .set("policy.memory_size", 4)
                .updates(6)
                .set("num_checkpoints", 1);
    }

    static TrainingListener onUpdate(Consumer<UpdateReport> action) {
        return new TrainingListener() {
            @Override
            public void onUpdate(UpdateReport report) {
                action.accept(report);
            }
        };
    }

    static List<UpdateReport> reports(Training.Builder builder) {
        List<UpdateReport> reports = new ArrayList<>();
        builder.listener(onUpdate(reports::add)).run();
        return reports;
    }

    /** The values of a tag in {@code metrics.jsonl}, from the lines that have it. */
    static List<Double> logged(Path folder, String tag) throws IOException {
        return Pattern.compile('"' + Pattern.quote(tag) + "\": ?([^,}]+)")
                .matcher(Files.readString(folder.resolve("metrics.jsonl")))
                .results()
                .map(match -> Double.valueOf(match.group(1)))
                .toList();
    }

    /** The live threads that collect rollouts. */
    static List<Thread> collectingThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("canter-(inference|env)-.*"))
                .toList();
    }

    static void await(CountDownLatch latch) {
        try {
            if (!latch.await(60, TimeUnit.SECONDS)) throw new AssertionError("the awaited event never came");
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
