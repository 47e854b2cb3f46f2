package dev.canter.trainer.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.reporting.RunState;
import dev.canter.trainer.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunFolderTest {
    @TempDir
    Path folder;

    @Test
    @DisabledIfEnvironmentVariable(named = "SLURM_JOB_ID", matches = "[0-9]+")
    void runsThatStartTogetherGetFoldersOfTheirOwn() {
        List<Path> paths = IntStream.range(0, 10)
                .parallel()
                .mapToObj(
                        _ -> RunFolder.choose(Settings.empty().withPreset("../a b", "seed: 1"), null, Optional.empty())
                                .path())
                .toList();

        assertThat(paths).doesNotHaveDuplicates().allSatisfy(path -> {
            assertThat(path).doesNotExist().hasParentRaw(Path.of("runs"));
            assertThat(path.getFileName().toString()).startsWith("___a_b-");
        });
    }

    @Test
    void aRunIsFoundFromAnyOfItsPaths() throws IOException {
        var moved = new CheckpointFolder(Files.createDirectory(folder.resolve("moved")));
        var run = new RunFolder(Files.createDirectory(folder.resolve("run")), moved);
        new Manifest(run, "id", 1, 1).write(RunState.FINISHED);
        run.link();

        for (Path path : List.of(run.path(), moved.path(), moved.best())) {
            assertThat(RunFolder.around(path)).contains(run);
        }
        assertThat(RunFolder.around(folder)).isEmpty();
    }

    @Test
    void checkpointsThatWereBroughtBackAreFound() throws IOException {
        new Manifest(new RunFolder(folder, new CheckpointFolder(folder.resolve("gone"))), "id", 1, 1)
                .write(RunState.STOPPED);
        var usual = new CheckpointFolder(Files.createDirectory(folder.resolve("checkpoints")));
        Files.createFile(usual.latest());

        assertThat(RunFolder.choose(Settings.empty(), folder, Optional.empty()).checkpoints())
                .isEqualTo(usual);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"config.yaml", "metrics.jsonl", "manifest.json", "report.html", "train.log", ".status", "STOP"})
    void filesThatAreNotARunsAreNotOverwritten(String name) throws IOException {
        Files.writeString(folder.resolve(name), "{\"name\": \"mine\"}");
        var withMovedCheckpoints = new RunFolder(folder, new CheckpointFolder(folder.resolve("moved")));

        assertThatThrownBy(() -> OverwriteCheck.require(RunFolder.at(folder), Optional.empty()))
                .hasMessageContaining(name);
        assertThatThrownBy(() -> OverwriteCheck.require(RunFolder.at(folder), Optional.of("id")))
                .hasMessageContaining(name);
        assertThatThrownBy(() -> OverwriteCheck.require(withMovedCheckpoints, Optional.of("id")))
                .hasMessageContaining(name);
    }

    @Test
    void aRunKilledBeforeItsManifestCanStartAgain() throws IOException {
        Files.createFile(folder.resolve("metrics.jsonl"));

        assertThatCode(() -> OverwriteCheck.require(RunFolder.at(folder), Optional.empty()))
                .doesNotThrowAnyException();
    }

    @Test
    void eachExperimentOfAJobHasAFolderThatARequeueFindsAgain() {
        Path first = folder.resolve("pole-job7");

        assertThat(claim(first, digest("rl.ppo.lr=1e-3", "threads=2"))).isEqualTo(first);
        assertThat(claim(first, digest("rl.ppo.lr=1e-2"))).hasFileName("pole-job7-2");
        assertThat(claim(first, digest("rl.ppo.lr=1e-3", "threads=8"))).isEqualTo(first);
        assertThat(claim(first, digest("rl.ppo.lr=1e-2"))).hasFileName("pole-job7-2");
    }

    @Test
    void aNewPasswordIsNotAnotherExperiment() {
        assertThat(digest("env.password=one")).isEqualTo(digest("env.password=two"));
    }

    @Test
    void experimentsThatStartTogetherInOneJobAreKeptApart() {
        assertThat(IntStream.range(0, 8)
                        .parallel()
                        .mapToObj(seed -> claim(folder.resolve("job"), digest("seed=" + seed))))
                .doesNotHaveDuplicates();
    }

    @Test
    void oneProgramsRunsWithEqualSettingsAreKeptApart() {
        Settings settings = Settings.empty().withOverrides(List.of("env.id=" + folder));

        assertThat(SlurmJobFolder.claim(folder.resolve("job"), settings, false)).hasFileName("job");
        assertThat(SlurmJobFolder.claim(folder.resolve("job"), settings, false)).hasFileName("job-2");
    }

    @Test
    void onlyAJobsFolderThatWasNeverUsedIsRemoved() throws IOException {
        Path used = claim(folder.resolve("job"), "a");
        Files.createFile(used.resolve("metrics.jsonl"));

        SlurmJobFolder.removeIfUnused(used);
        SlurmJobFolder.removeIfUnused(claim(folder.resolve("job"), "refused"));

        assertThat(folder.toFile().list()).containsExactly("job");
        assertThat(used.toFile().list()).hasSize(2);
    }

    @Test
    void aRequeueFindsItsFolderAfterAnEarlierOneWasMovedAway() throws IOException {
        Path first = folder.resolve("job");
        claim(first, "a");
        Path second = claim(first, "b");
        Files.move(first, folder.resolve("done"));

        assertThat(claim(first, "b")).isEqualTo(second);
    }

    @Test
    void anotherBudgetIsAnotherRunUnlessTheJobWasRequeuedBeforeThatRunEnded() throws IOException {
        Path first = folder.resolve("job");
        SlurmJobFolder.claim(first, "a", "10", false);

        assertThat(SlurmJobFolder.claim(first, "a", "20", true)).isEqualTo(first);
        Files.writeString(first.resolve("manifest.json"), "{\"state\": \"finished\"}");
        assertThat(SlurmJobFolder.claim(first, "a", "20", true)).isEqualTo(first);
        assertThat(SlurmJobFolder.claim(first, "a", "30", true)).hasFileName("job-2");
        assertThat(SlurmJobFolder.claim(first, "a", "40", false)).hasFileName("job-3");
    }

    private static Path claim(Path first, String experiment) {
        return SlurmJobFolder.claim(first, experiment, "", false);
    }

    private static String digest(String... overrides) {
        return SlurmJobFolder.digest(Settings.empty().withOverrides(List.of(overrides)));
    }

    @Test
    void aLockKeepsOthersOutByAnyNameUntilItIsClosed() throws IOException {
        Path run = folder.resolve("run");
        try (var _ = FolderLock.acquire(run, "trainer")) {
            Path alias = Files.createSymbolicLink(folder.resolve("alias"), run);
            assertThatThrownBy(() -> FolderLock.acquire(alias, "trainer")).hasMessageContaining("another trainer");
        }
        assertThatCode(() -> FolderLock.acquire(run, "trainer").close()).doesNotThrowAnyException();
    }
}
