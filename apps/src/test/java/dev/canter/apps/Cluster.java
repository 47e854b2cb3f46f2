package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canter.apps.Processes.Child;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Machines made of Linux namespaces, with a network, process ids and a {@code /run} of their own. Nothing in them can
 * reach a real cluster or outlive the test.
 */
final class Cluster implements AutoCloseable {
    static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
    static final Path FILES = Path.of("src/test/resources/cluster").toAbsolutePath();
    static final Path CANTER = FILES.resolve("canter");

    private static final String PATH = System.getenv("PATH") + ":/usr/sbin:/sbin";
    private static final List<String> NAMESPACES = List.of("--net", "--uts", "--pid", "--mount");
    private static final List<String> UNSHARE = Invocation.words("unshare", NAMESPACES, "--fork", "--mount-proc");

    private final Path folder;
    private final Process holder;

    private Cluster(Path folder, String kind, String... programs) throws IOException, InterruptedException {
        this.folder = folder;
        for (String program : Invocation.words("unshare", "nsenter", "ip", "mpirun.openmpi", List.of(programs))) {
            assumeTrue(isInstalled(program), program + " is not installed");
        }
        assumeTrue(start(UNSHARE, "true").waitFor() == 0, "making namespaces needs root, with CAP_SYS_ADMIN");
        holder = start(UNSHARE, FILES.resolve("cluster.sh"), kind);
        var said = new StringBuilder();
        assertThat(holder.inputReader().lines().peek(said::append).anyMatch("ready"::equals))
                .as(said::toString)
                .isTrue();
    }

    /** The machines {@code near} and {@code far}, joined by nothing but the interface {@code wire} and their files. */
    static Cluster ofTwoMachines(Path folder) throws IOException, InterruptedException {
        return new Cluster(folder, "far");
    }

    static Cluster withSlurm(Path folder) throws IOException, InterruptedException {
        return new Cluster(folder, "slurm", "slurmctld", "slurmd", "sbatch", "munged", "script");
    }

    /** Starts a command on {@code near}, in the test's folder. */
    Child launch(Object... command) throws IOException {
        long first = holder.children().findFirst().orElseThrow().pid();
        Process process = start("nsenter", "--target", first, NAMESPACES, "--wd=" + folder, Invocation.words(command));
        return new Child(process, process.inputReader(StandardCharsets.UTF_8));
    }

    /** Returns what a command printed, which must succeed. */
    String run(Object... command) throws IOException, InterruptedException {
        return launch(command).endsWith(0).strip();
    }

    /** The bytes that {@code near} has received from {@code far}. */
    long bytesFromFar() throws IOException, InterruptedException {
        return TestRuns.parse(run("ip", "-json", "-statistics", "link", "show", "wire"))
                .requiredAt("/0/stats64/rx/bytes")
                .asLong();
    }

    /** Signals the process that {@code srun} started as that task. */
    void signalTask(int task, String signal) throws IOException, InterruptedException {
        // The columns are process, job, step, local task and task.
        String pid = run("scontrol", "listpids")
                .lines()
                .map(line -> line.split("\\s+"))
                .filter(columns -> columns[2].matches("\\d+") && columns[4].equals(Integer.toString(task)))
                .findFirst()
                .orElseThrow()[0];
        run("sh", "-c", "kill -s " + signal + " " + pid);
    }

    @Override
    public void close() throws IOException, InterruptedException {
        holder.getOutputStream().close();
        holder.waitFor();
    }

    private Process start(Object... command) throws IOException {
        var builder = new ProcessBuilder(Invocation.words(command));
        // Nothing is inherited, in case the tests themselves run in a job.
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH", PATH,
                        "HOME", folder.toString(),
                        "TMPDIR", "/run/tmp",
                        "JAVA_HOME", System.getProperty("java.home"),
                        "SLURM_CONF", FILES.resolve("slurm.conf").toString(),
                        "CANTER", CANTER.toString(),
                        "CANTER_CHECKOUT", CHECKOUT.toString(),
                        "CANTER_MODULE_PATH", Processes.MODULE_PATH));
        return builder.directory(folder.toFile()).redirectErrorStream(true).start();
    }

    static boolean isInstalled(String program) {
        return Stream.of(PATH.split(":")).anyMatch(bin -> Files.isExecutable(Path.of(bin, program)));
    }
}
