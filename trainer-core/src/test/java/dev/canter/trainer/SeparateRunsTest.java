package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.reporting.worker.MetricsFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever happens to folders and settings, one run never changes another's files. */
class SeparateRunsTest {
    @TempDir
    Path folder;

    private Training.Builder walk(String name) {
        return TinyRuns.walk(folder.resolve(name));
    }

    private void move(String from, String to) {
        try {
            Files.move(folder.resolve(from), folder.resolve(to));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void copy(String from, String to) throws IOException {
        Path source = folder.resolve(from);
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) Files.copy(file, folder.resolve(to).resolve(source.relativize(file)));
        }
    }

    /** How many event files each folder in {@code boards} has, by its name without the run's id. */
    private Map<String, Long> eventFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("boards"))) {
            return files.filter(file -> file.getFileName().toString().contains("tfevents"))
                    .map(file -> file.getParent().getFileName().toString().replaceFirst("-\\w{16}", ""))
                    .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        }
    }

    private Training.Builder onBoards(String name) {
        return walk(name).set("tensorboard_dir", folder.resolve("boards"));
    }

    private Training.Builder withWeights(String name, String weights) {
        return walk(name).set("checkpoint_folder", folder.resolve(weights));
    }

    @Test
    void aTrainerWhoseFolderIsMovedEndsAndLeavesTheRunInItsPlaceAlone() throws IOException {
        walk("other").seed(2).run();
        TinyRuns.createStopFile(folder.resolve("other"));
        Map<Path, String> other = TinyRuns.contents(folder.resolve("other"));
        TinyRuns.stopAfter(2, walk("run"));
        Training.Builder displaced = walk("run").listener(TinyRuns.onUpdate(report -> {
            if (report.updates() != 3) return;
            move("run", "aside");
            move("other", "run");
        }));

        assertThatThrownBy(displaced::run)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("was moved or deleted");

        assertThat(TinyRuns.contents(folder.resolve("run"))).isEqualTo(other);
        assertThat(TinyRuns.state(walk("aside").run()))
                .isEqualTo(TinyRuns.state(walk("unbroken").run()));
        assertThat(TinyRuns.logged(folder.resolve("aside"), "update")).containsExactly(1.0, 2.0, 3.0, 4.0, 5.0, 6.0);
    }

    @Test
    void aMovedRunWhoseCheckpointsLieElsewhereFailsAtItsNextSave() {
        Training.Builder displaced = walk("run")
                .set("checkpoint_folder", folder.resolve("disk"))
                .set("num_checkpoints", 6)
                .listener(TinyRuns.onUpdate(report -> {
                    if (report.updates() == 3) move("run", "aside");
                }));

        assertThatThrownBy(displaced::run).hasMessageContaining("was moved or deleted");
        assertThat(TinyRuns.updateOf(folder.resolve("disk/latest.safetensors"))).isEqualTo(3);
    }

    @Test
    void anEvaluationWhoseRunIsMovedWritesNothingIntoTheNextOne() throws IOException {
        walk("run").run();
        walk("other").run();
        List<String> notes = new ArrayList<>();

        Evaluation.of(folder.resolve("run"))
                .in(() -> {
                    if (Files.exists(folder.resolve("other"))) {
                        move("run", "aside");
                        move("other", "run");
                    }
                    return new WalkEnv();
                })
                .episodes(1)
                .notes(notes::add)
                .run();

        assertThat(folder.resolve("run/eval")).doesNotExist();
        assertThat(notes).anyMatch(note -> note.contains("was moved or deleted"));
    }

    @Test
    void everyEvaluationKeepsItsEpisodes() throws IOException {
        Path run = walk("run").run().runFolder();

        for (int episodes : List.of(5, 2, 5)) {
            Evaluation.of(run).episodes(episodes).run();
        }

        assertThat(Files.readAllLines(run.resolve("eval/step-252-seed-1-greedy.jsonl")))
                .hasSize(5);
        assertThat(Files.readAllLines(run.resolve("eval/step-252-seed-1-greedy-2.jsonl")))
                .hasSize(2);
        assertThat(run.resolve("eval").toFile().list()).hasSize(2);
    }

    @Test
    void aCheckpointFolderServesOneRunWhereverThatIs() throws IOException {
        TinyRuns.stopAfter(2, withWeights("first", "weights"));
        copy("first", "copy");
        Map<Path, String> weights = TinyRuns.contents(folder.resolve("weights"));

        assertThatThrownBy(withWeights("second", "weights")::run).hasMessageContaining("holds another run");
        assertThatThrownBy(walk("copy")::run).hasMessageContaining("copy that folder too");
        move("first", "renamed");
        assertThatThrownBy(withWeights("second", "weights")::run).hasMessageContaining("require_resume=true");

        assertThat(TinyRuns.contents(folder.resolve("weights"))).isEqualTo(weights);
        assertThat(folder.resolve("second")).doesNotExist();
        assertThat(TinyRuns.reports(walk("renamed"))).hasSize(4);
    }

    @Test
    void copiedAndRescuedCheckpointsResume() throws IOException {
        TinyRuns.stopAfter(2, withWeights("first", "weights"));
        copy("first", "copy");
        copy("weights", "copied-weights");
        Map<Path, String> first = TinyRuns.contents(folder.resolve("first"));

        assertThat(TinyRuns.reports(withWeights("copy", "copied-weights"))).hasSize(4);
        assertThat(TinyRuns.contents(folder.resolve("first"))).isEqualTo(first);

        move("first", "lost");
        assertThat(TinyRuns.reports(withWeights("rescue", "weights").set("require_resume", true)))
                .hasSize(4);
    }

    @Test
    void runsThatNameOneEventFolderKeepTheirCurvesApartAcrossResumesMovesAndCopies() throws IOException {
        TinyRuns.stopAfter(1, onBoards("first"));
        TinyRuns.stopAfter(1, onBoards("second"));
        assertThat(eventFiles()).isEqualTo(Map.of("boards", 1L, "second", 1L));

        move("first", "renamed");
        copy("second", "copy");
        for (String name : List.of("renamed", "second", "copy", "first")) {
            onBoards(name).run();
        }

        assertThat(eventFiles()).isEqualTo(Map.of("boards", 2L, "second", 2L, "copy", 1L, "first", 1L));
    }

    @Test
    void eventsWithoutAMarkerStayWithTheRunThatResumesThere() throws IOException {
        TinyRuns.stopAfter(1, onBoards("old"));
        Files.delete(folder.resolve("boards/.canter-run"));

        onBoards("new").run();
        onBoards("old").run();

        assertThat(eventFiles()).isEqualTo(Map.of("boards", 2L, "new", 1L));
    }

    @Test
    void aFinishedRunThatLacksItsLastRowOpensItsReportsAgain() throws IOException {
        Path run = walk("run").run().runFolder();
        assertThat(MetricsFile.endsAt(run, 252, 6)).isTrue();
        Path metrics = run.resolve("metrics.jsonl");
        Files.write(metrics, Files.readAllLines(metrics).subList(0, 5));
        assertThat(MetricsFile.endsAt(run, 252, 6)).isFalse();

        walk("run").run();

        assertThat(TinyRuns.log(run)).contains("already finished");
    }

    @Test
    void aUsersPageInARunIsKept() throws IOException {
        TinyRuns.stopAfter(1, walk("run"));
        Path page = Files.writeString(folder.resolve("run/report.html"), "<h1>Mine</h1>");

        walk("run").run();

        assertThat(page).hasContent("<h1>Mine</h1>");
        assertThat(TinyRuns.log(folder.resolve("run"))).contains("Warning", "report.html");
    }
}
