package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the real launcher on a checkout of one class, which a few lines of shell build in place of Maven. */
@Timeout(120)
@Tag("slow")
class LauncherIT {
    private static final String MAIN = """
            package dev.canter.apps;

            public class Main {
                public static void main(String[] args) throws Exception {
                    System.out.println(java.util.List.of(args) + " " + System.getProperty("extra"));
                    System.out.println(ProcessHandle.current().pid());
                    System.in.read();
                    System.out.println(Main.class.getResource("/note.txt") == null ? "no note" : "note");
                }
            }
            """;
    private static final String MAVEN = """
            #!/bin/sh
            set -e
            echo $$ >>"$MAVEN_HOME/builds"
            echo chatter
            if [ -e "$MAVEN_HOME/hang" ]; then echo >"$MAVEN_HOME/hang"; exec sleep 120; fi
            "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -d apps/target/lib/apps apps/src/main/java/*.java
            cp -R apps/src/main/resources/. apps/target/lib/apps
            """;

    @TempDir
    private Path folder;

    private Path checkout;
    private Path maven;
    private final List<ProcessHandle> started = new ArrayList<>();

    private record Launch(Process process, BufferedReader out, Path log) {
        String errors() throws IOException {
            return Files.readString(log);
        }

        /** Lets the program end, and returns the rest of its output. */
        List<String> finish() throws IOException, InterruptedException {
            process.getOutputStream().close();
            List<String> lines = out.lines().toList();
            assertThat(process.waitFor()).as(errors()).isZero();
            return lines;
        }
    }

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = folder.resolve("a checkout");
        maven = folder.resolve("a maven");
        for (String file : List.of(
                "canter", "scripts/toolchain.sh", "scripts/build.sh", "scripts/start.sh", "scripts/jvm.options")) {
            write(checkout.resolve(file), Files.readString(Path.of("..", file)));
        }
        for (String file : List.of("pom.xml", ".mvn/jvm.config", "apps/pom.xml", "apps/src/main/resources/note.txt")) {
            write(checkout.resolve(file), "");
        }
        write(checkout.resolve("apps/src/main/java/module-info.java"), "module dev.canter.apps {}");
        write(checkout.resolve("apps/src/main/java/Main.java"), MAIN);
        write(maven.resolve("bin/mvn"), MAVEN);
        Files.createSymbolicLink(folder.resolve("link"), Path.of("a checkout", "canter"));
    }

    @AfterEach
    void endProcesses() {
        started.forEach(ProcessHandle::destroyForcibly);
    }

    @Test
    void launchesAtOnceShareOneQuietBuildAndBecomeTheJvm() throws Exception {
        for (Launch launch : List.of(launch("two words", "*"), launch("two words", "*"), launch("two words", "*"))) {
            assertThat(launch.finish())
                    .containsExactly("[two words, *] *", Long.toString(launch.process.pid()), "note");
            assertThat(launch.errors()).doesNotContain("chatter");
        }
        write(checkout.resolve("apps/pom.xml"), "");
        write(checkout.resolve("apps/src/test/java/Other.java"), "class Other {}");
        launch().finish();

        assertThat(builds()).hasSize(1);
    }

    @Test
    void theExpiredLockOfALostMachineHoldsNothingUp() throws Exception {
        Path lock = Files.createDirectories(checkout.resolve(".canter/building"));
        Files.setLastModifiedTime(lock, FileTime.fromMillis(0));

        assertThat(launch().finish()).endsWith("note");
        assertThat(lock).doesNotExist();
    }

    @Test
    void aRebuildLeavesARunningProgramItsFiles() throws Exception {
        Launch running = launch();
        assertThat(running.out.readLine()).isEqualTo("[] *");

        Files.delete(checkout.resolve("apps/src/main/resources/note.txt"));
        assertThat(launch().finish()).endsWith("no note");

        assertThat(running.finish()).endsWith("note");
    }

    @Test
    void aRebuildRemovesOnlyTheBuildsThatNothingRunsAndThatWereNotLaunchedForAMonth() throws Exception {
        launch().finish();
        Path used = checkout.resolve(".canter")
                .toFile()
                .listFiles(File::isDirectory)[0]
                .toPath();
        Path unused =
                Files.createDirectories(checkout.resolve(".canter/build-0/lib")).getParent();
        Path running =
                Files.createDirectories(checkout.resolve(".canter/build-1/lib")).getParent();
        for (Path build : List.of(used, unused, running)) Files.setLastModifiedTime(build, FileTime.fromMillis(0));
        launch().finish();

        write(checkout.resolve("pom.xml"), "changed");
        // Like a run's JVM, this process has the build's jars on its command line.
        Process run = new ProcessBuilder("sh", "-c", "read line", running + "/lib").start();
        try {
            launch().finish();
        } finally {
            run.destroy();
        }

        assertThat(used).exists();
        assertThat(running).exists();
        assertThat(unused).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"LC_ALL=C", "LANG=xx_XX.UTF-8", "LANG=C.UTF-8 LC_TIME=xx_XX.UTF-8"})
    void argumentsKeepTheirAccentsInTheBareLocaleOrAMissingOne(String locale) throws Exception {
        write(folder.resolve("bare"), "#!/bin/sh\nunset LC_ALL LC_CTYPE\n" + locale + " exec 'a checkout/canter' café");
        Files.move(folder.resolve("bare"), folder.resolve("link"), StandardCopyOption.REPLACE_EXISTING);

        assertThat(launch().finish()).startsWith("[café] *");
    }

    @Test
    void aFailedBuildShowsItsOutputAndRunsNothing() throws Exception {
        write(checkout.resolve("apps/src/main/java/Main.java"), "class {");

        Launch launch = launch();

        assertThat(launch.process.waitFor()).isEqualTo(1);
        assertThat(launch.out.readLine()).isNull();
        assertThat(launch.errors()).contains("Main.java:1: error", "the build failed");
    }

    @Test
    void aStoppedOrKilledBuildHoldsNothingUp() throws Exception {
        Path hang = maven.resolve("hang");
        assertThat(new ProcessBuilder("mkfifo", hang.toString()).start().waitFor())
                .isZero();

        Launch stopped = launch();
        awaitBuild(hang);
        stopped.process.destroy();
        assertThat(stopped.process.waitFor()).isEqualTo(143);

        Launch killed = launch();
        awaitBuild(hang);
        killed.process.destroyForcibly().waitFor();
        Files.delete(hang);
        assertThat(launch().finish()).endsWith("note");
    }

    @Test
    void withoutTheRightJdkItSaysWhatToInstall() throws Exception {
        Path old = folder.resolve("old");
        for (String file : List.of("bin/java", "bin/javac", "release")) {
            write(old.resolve(file), "JAVA_VERSION=\"17.0.2\"");
        }
        String script = "source ../scripts/toolchain.sh; accept_installed_jdk() { false; }; PATH=/none; find_jdk";
        var builder = new ProcessBuilder("bash", "-c", script).redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().putAll(Map.of("JAVA_HOME", old.toString(), "HOME", folder.toString()));

        Process process = builder.start();

        assertThat(process.inputReader().readAllAsString()).contains("JDK 25 is needed", "apt install", "brew install");
        assertThat(process.waitFor()).isEqualTo(1);
    }

    private Launch launch(String... arguments) throws IOException {
        Path log = Files.createTempFile(folder, "errors", ".log");
        var builder = new ProcessBuilder("./link").directory(folder.toFile()).redirectError(log.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "MAVEN_HOME",
                        maven.toString(),
                        "CANTER_JAVA_OPTS",
                        "-Xss1m -Dextra=*"));
        Process process = builder.start();
        started.add(process.toHandle());
        return new Launch(process, process.inputReader(StandardCharsets.UTF_8), log);
    }

    private void awaitBuild(Path hang) throws IOException {
        try (InputStream pipe = Files.newInputStream(hang)) {
            assertThat(pipe.read()).isEqualTo('\n');
        }
        started.add(ProcessHandle.of(Long.parseLong(builds().getLast())).orElseThrow());
    }

    private List<String> builds() throws IOException {
        return Files.readAllLines(maven.resolve("builds"));
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    }
}
