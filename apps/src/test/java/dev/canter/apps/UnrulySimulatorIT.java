package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.reporting.RunState;
import dev.canter.trainer.Training;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import unruly.Unruly;

/** A simulator that exits, prints or stands still, in a JVM of the command's own. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class UnrulySimulatorIT {
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final Path CLASSES = Path.of(URI.create(
            Unruly.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    private static final List<String> SETTINGS = List.of(
            "env.id=unruly.Unruly", "num_environments=4", "rl.ppo.num_steps=8", "num_updates=5", "num_checkpoints=1");
    private static final String EXIT = "System.exit was called at unruly.Unruly.quit(";

    @RegisterExtension
    private final Processes processes = new Processes();

    private Path run;

    @BeforeEach
    void chooseFolder(@TempDir Path folder) {
        run = folder.resolve("run");
    }

    private Processes.Child canter(String fault, Object... arguments) throws IOException {
        return processes.withVariables(Map.of("FAULT", fault), Invocation.words(arguments), "--classpath", CLASSES);
    }

    private void trainWell() {
        Invocation.canter("train", SETTINGS, "--run-dir", run).succeeds();
    }

    private void assertFailedAt(long update) throws IOException {
        assertThat(Training.status(run).orElseThrow().state()).isEqualTo(RunState.FAILED);
        assertThat(TestRuns.parse(Files.readString(run.resolve("manifest.json")))
                        .get("state")
                        .asText())
                .isEqualTo("failed");
        assertThat(TestRuns.assertSavedAtItsLastUpdate(run)).isEqualTo(update);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exit step 1 20           | threads=1             | 2 | (environment 1, step 20, step())
            exit reset 3 20          | env.workers=2         | 2 | (environment 3, step 19, reset())
            exit close 1 40          | threads=2             | 5 | (environment 1, step 40, close())
            exit-in-thread step 1 20 | threads=2             | 2 | The stack of the thread
            exit step 1 20           | env.isolation=process | 2 | died with exit status 0
            exit close 1 40          | env.isolation=process | 5 | died with exit status 0
            exit step 5 20           | --ranks=2             | 2 | (environment 5, step 20, step())
            """)
    void anExitFailsTheRunAndLosesNoUpdate(String fault, String option, int saved, String where) throws Exception {
        assertThat(canter(fault, "train", SETTINGS, option, "--run-dir", run).endsWith(1))
                .contains(EXIT, where);

        assertFailedAt(saved);
    }

    @ParameterizedTest
    @ValueSource(strings = {"config", "check"})
    void anExitInTheConstructorFailsACommandWithoutARun(String command) throws Exception {
        assertThat(canter("exit constructor 0 0", command, SETTINGS).endsWith(1))
                .containsOnlyOnce(EXIT);
    }

    @Test
    void evaluationAndPlayFailAtAnExitAndAtAHang() throws Exception {
        trainWell();

        assertThat(canter("exit step 0 2", "eval", run).endsWith(1)).containsOnlyOnce(EXIT);
        assertThat(canter("hang step 0 2", "play", run, "env.step_timeout=0.2", "--mode=record", "--size=64x64")
                        .endsWith(1))
                .contains("hangs at unruly.Unruly.visit(", "(environment 0, step 2, step())");
    }

    @Test
    void aProgramOfTheUsersKeepsItsExitStatusButItsRunIsSavedAndMarked() throws Exception {
        var builder = new ProcessBuilder(Invocation.words(
                JAVA,
                "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
                "--class-path",
                Processes.MODULE_PATH + File.pathSeparator + CLASSES,
                Unruly.class.getName(),
                run));
        builder.environment().put("FAULT", "exit step 1 20");

        assertThat(processes.start(builder).endsWith(0)).contains(EXIT);
        assertFailedAt(2);
    }

    @Test
    void printsOfJavaAndOfNativeCodeGoToStandardError() throws Exception {
        trainWell();
        Path out = run.resolveSibling("out");
        var builder = new ProcessBuilder(Invocation.words(
                List.of("sh", "-c", "exec \"$@\" >\"$0\"", out, JAVA, "@../scripts/jvm.options"),
                List.of("-p", Processes.MODULE_PATH, "-m", "dev.canter.apps/" + Main.class.getName()),
                List.of("eval", run, "--episodes=4", "--json", "--classpath", CLASSES)));
        builder.environment().put("FAULT", "print step 0 1");

        assertThat(processes.start(builder).endsWith(0)).contains("from Java", "from descriptor 1");
        assertThat(out).content().hasLineCount(1).startsWith("{").contains("\"episodes\":4");
    }

    @Test
    void theTimeThatAProcessIsSuspendedDoesNotCount() throws Exception {
        Processes.Child child = canter("pause step 0 2", "train", SETTINGS, "env.step_timeout=1", "--run-dir", run);
        assertThat(child.output().lines().anyMatch(line -> line.equals("pausing")))
                .isTrue();
        Thread.sleep(300);

        child.signal("STOP");
        Thread.sleep(4500);

        child.signal("CONT").endsWith(0);
    }

    @Test
    void underADebuggerACallIsNamedButNeverGivenUp() throws Exception {
        Map<String, String> variables = Map.of(
                "FAULT", "pause step 0 2",
                "JDK_JAVA_OPTIONS", "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0");

        assertThat(processes
                        .withVariables(
                                variables, "train", SETTINGS, "env.step_timeout=0.2", "--run-dir", run, "-cp", CLASSES)
                        .endsWith(0))
                .contains("under a debugger it is never given up (environment 0, step 2, step())");
    }
}
