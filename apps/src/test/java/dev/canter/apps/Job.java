package dev.canter.apps;

import dev.canter.trainer.Training;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A batch job in a test's SLURM. */
record Job(Cluster cluster, Path folder, String id) {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final List<String> ACTIVE = List.of("PENDING", "RUNNING", "COMPLETING");

    static Job submit(Cluster cluster, Path folder, Object... arguments) throws IOException, InterruptedException {
        return new Job(cluster, folder, cluster.run("sbatch", "--parsable", Invocation.words(arguments)));
    }

    /** One of the fields that {@code scontrol show job} prints. */
    String field(String name) throws IOException, InterruptedException {
        return Stream.of(cluster.run("scontrol", "show", "job", id).split("\\s+"))
                .filter(field -> field.startsWith(name + "="))
                .findFirst()
                .orElseThrow()
                .substring(name.length() + 1);
    }

    String output() throws IOException {
        Path file = folder.resolve("slurm-" + id + ".out");
        return Files.exists(file) ? Files.readString(file) : "";
    }

    /** Signals all tasks, as {@code --signal} does before the time limit. */
    void signal(String name) throws IOException, InterruptedException {
        cluster.run("scancel", "--signal", name, id);
    }

    void awaitUpdate(Path run, long update) throws Exception {
        await(
                "update " + update,
                () -> Training.status(run)
                        .filter(status -> status.updates() >= update)
                        .isPresent());
    }

    void awaitRequeue() throws Exception {
        await("a requeue", () -> field("JobState").equals("PENDING"));
    }

    /** SLURM holds a requeued job back for two minutes. It cannot start within the second that revoked its keys. */
    void release() throws IOException, InterruptedException {
        cluster.run("scontrol", "update", "jobid=" + id, "StartTime=now+2");
    }

    /** Returns the job's last state, once all its processes have ended. */
    String awaitEnd() throws Exception {
        await("the end", this::hasEnded);
        return field("JobState");
    }

    void await(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            boolean hopeless = hasEnded() || Instant.now().isAfter(deadline);
            if (condition.call()) return;
            if (hopeless) throw new AssertionError("waited in vain for " + what + ":\n" + output());
            Thread.sleep(100);
        }
    }

    private boolean hasEnded() throws IOException, InterruptedException {
        return !ACTIVE.contains(field("JobState"));
    }
}
