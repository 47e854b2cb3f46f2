package dev.canter.transport.ranks;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** The SLURM job that this process runs in, whether in a batch script, a step or an interactive shell. */
public final class SlurmJob {
    private static final Duration SCONTROL_TIMEOUT = Duration.ofSeconds(60);
    private static final int SIGTERM_STATUS = 143;

    private final String id;
    private final LauncherVariables variables;

    private SlurmJob(String id, LauncherVariables variables) {
        this.id = id;
        this.variables = variables;
    }

    /** Empty outside a job. Malformed variables give a {@link LaunchException}. */
    public static Optional<SlurmJob> detect(Map<String, String> environment) {
        var variables = new LauncherVariables(Map.copyOf(environment));
        if (!variables.has("SLURM_JOB_ID")) {
            return Optional.empty();
        }
        // The SLURM_JOB_ID of one task of an array is the array's id, with which scontrol would requeue all tasks.
        String id = variables.has("SLURM_ARRAY_TASK_ID")
                ? variables.id("SLURM_ARRAY_JOB_ID") + "_" + variables.id("SLURM_ARRAY_TASK_ID")
                : Long.toString(variables.id("SLURM_JOB_ID"));
        return Optional.of(new SlurmJob(id, variables));
    }

    /** As {@code squeue} shows it: {@code 812}, or {@code 812_3} for a task of an array. A requeue keeps it. */
    public String id() {
        return id;
    }

    /** Whether the job has run before, and was requeued. */
    public boolean isRestarted() {
        return variables.has("SLURM_RESTART_COUNT") && variables.id("SLURM_RESTART_COUNT") > 0;
    }

    /**
     * Puts the job back in the queue. SLURM then sends TERM to all its processes, maybe before this returns.
     *
     * @throws LaunchException if {@code scontrol} is missing, refuses or does not answer
     */
    public void requeue() {
        requeue(SCONTROL_TIMEOUT);
    }

    void requeue(Duration deadline) {
        var command = new ProcessBuilder(scontrol().toString(), "requeue", id).redirectErrorStream(true);
        command.environment().clear();
        command.environment().putAll(variables.environment());
        try {
            Process process = command.start();
            try {
                if (!process.waitFor(deadline)) {
                    throw failure("scontrol gave no answer within " + deadline.toSeconds() + " s");
                }
                // The TERM that follows a requeue may reach scontrol itself.
                if (process.exitValue() != 0 && process.exitValue() != SIGTERM_STATUS) {
                    String output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
                    throw failure("scontrol exited with " + process.exitValue() + ": " + output.strip());
                }
            } finally {
                process.destroyForcibly();
            }
        } catch (IOException e) {
            throw failure(String.valueOf(e.getMessage()));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw failure("interrupted while waiting for scontrol");
        }
    }

    private Path scontrol() {
        return Arrays.stream(variables.text("PATH").orElse("").split(":", -1))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, "scontrol"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> failure("scontrol is not on the PATH"));
    }

    private LaunchException failure(String cause) {
        return new LaunchException("cannot requeue job " + id + ": " + cause);
    }
}
