package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canter.reporting.RunState;
import dev.canter.trainer.Training;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The jar and the archive, copied out of the checkout into a folder whose name has a space. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class PackagesIT {
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final List<String> IN_WORKERS =
            Invocation.words(TestRuns.TINY, "env.isolation=process", "env.workers=2");

    @RegisterExtension
    private final Processes processes = new Processes();

    private Path folder;
    private Path run;

    @BeforeEach
    void chooseFolder(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("my tools"));
        run = folder.resolve("run");
    }

    @Test
    void theJarTrainsWithWorkersAndPassesSignalsOn() throws Exception {
        Processes.Child child = jar("train", IN_WORKERS, "total_num_steps=1e12", "--run-dir", run);
        awaitTraining(child);

        assertThat(child.signal("TERM").endsWith(143)).contains("Stopped by SIGTERM");
        TestRuns.assertSavedAtItsLastUpdate(run);
    }

    @Test
    void killingTheJarEndsItsTrainer() throws Exception {
        Processes.Child child = jar("train", TestRuns.TINY, "total_num_steps=1e12", "--run-dir", run);
        awaitTraining(child);
        child.signal("KILL").endsWith(137);

        while (Training.status(run).orElseThrow().state().equals(RunState.RUNNING)) Thread.sleep(10);
        assertThat(jar("status", run).endsWith(0)).contains("died");
        assertThat(jar("doctor").endsWith(0)).contains("vector, ").containsPattern("Heap +\\d{3} MB");
        assertThat(jar("train", "no such preset").endsWith(2)).contains("'no such preset'");
    }

    @Test
    void theJarKeepsAccentsInALocaleThatIsNotInstalled() throws Exception {
        Files.copy(Path.of("target/canter.jar"), folder.resolve("canter.jar"));
        String train = "LC_ALL=xx_XX.UTF-8 \"$@\" --run-dir $'l\\303\\244ufe' && test -s $'l\\303\\244ufe/config.yaml'";

        start("bash", "-c", train, "bash", JAVA, "-jar", "canter.jar", "train", TestRuns.TINY, "num_updates=1")
                .endsWith(0);
    }

    @Test
    void theArchiveTrainsWithWorkersAndCompletesCommands() throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/unzip")), "unzip is not installed");
        String name = "canter-" + System.getProperty("canter.version");
        start("unzip", "-q", Path.of("target", name + ".zip").toAbsolutePath()).endsWith(0);
        Path canter = Files.createSymbolicLink(folder.resolve("canter"), Path.of(name, "bin", "canter"));

        start(canter, "train", IN_WORKERS, "num_updates=2", "--run-dir", run).endsWith(0);

        assertThat(TestRuns.assertSavedAtItsLastUpdate(run)).isEqualTo(2);
        assertThat(folder.resolve(name).resolve("LICENSE")).content().contains("Apache License");
        assertThat(start(canter, "-J-Xlog:class+load", "--version").endsWith(0))
                .contains("dev.canter.apps.Main source: shared objects file");
        String complete = "source <(./canter completion 2>/dev/null); COMP_WORDS=(canter train pendu) COMP_CWORD=2"
                + " COMP_LINE='canter train pendu'; _complete_canter 2>/dev/null; echo \"${COMPREPLY[@]}\"";
        assertThat(start("bash", "-c", complete).endsWith(0)).isEqualToIgnoringWhitespace("pendulum");
    }

    private Processes.Child jar(Object... arguments) throws IOException {
        Path jar = folder.resolve("canter.jar");
        if (!Files.exists(jar)) Files.copy(Path.of("target/canter.jar"), jar);
        return start(JAVA, "-Xmx512m", "-jar", jar, Invocation.words(arguments));
    }

    private Processes.Child start(Object... command) throws IOException {
        var builder = new ProcessBuilder(Invocation.words(command)).directory(folder.toFile());
        builder.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        return processes.start(builder);
    }

    private void awaitTraining(Processes.Child child) throws Exception {
        while (Training.status(run).filter(status -> status.updates() >= 2).isEmpty()) {
            if (!child.process().isAlive()) {
                throw new AssertionError(child.output().readAllAsString());
            }
            Thread.sleep(10);
        }
    }
}
